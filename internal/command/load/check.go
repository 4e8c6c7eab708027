package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/cache"
	"github.com/resilint/resilint/internal/summary"
)

// maxErrors is how many errors of one package, or of go list, are shown.
const maxErrors = 10

// analyse type-checks all of p, analyses it, and hands the result and its fact to done.
func (l *loader) analyse(ctx context.Context, p *metadata, analyzer *analysis.Analyzer, analysed []*outcome, done func(Unit, *summary.Fact) error) error {
	imports, err := l.loadImports(l.needs(p))
	if err != nil {
		return err
	}
	return l.compute(ctx, func() error {
		// Fixes are offsets into the text that was parsed, whatever is on disk by then.
		sources, reads := map[string][]byte{}, map[string]cache.ID{}
		files, err := l.parse(p, func(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
			if sources[name] = src; !l.prog.isOwn(p) {
				blankTables(src)
			}
			return parser.ParseFile(fset, name, src, parser.ParseComments|parser.SkipObjectResolution)
		})
		if err != nil {
			return err
		}
		defer l.forgetLines(p, files)
		info := newInfo(files)
		config := &types.Config{}
		if p.Module != nil {
			config.GoVersion = "go" + cmp.Or(p.Module.GoVersion, "1.16") // the go command's default
		}
		pkg, err := l.check(p, config, files, info, imports)
		if anyFakeC(imports) && usesInvalidType(pkg, info) {
			return errNeedsCgo
		}
		if err != nil {
			return err
		}
		pass := &analysis.Pass{
			Fset:       l.fset,
			Files:      files,
			Pkg:        pkg,
			TypesInfo:  info,
			TypesSizes: config.Sizes,
			Module:     l.prog.moduleOf(p),
			ReadFile: func(name string) ([]byte, error) {
				if src, ok := sources[name]; ok {
					return src, nil
				}
				src, err := l.prog.cfg.Overlay.readFile(name)
				if reads[name] = hashFile(src, err); err == nil {
					sources[name] = src
				}
				return src, err
			},
		}
		facts := map[*types.Package]*summary.Fact{}
		for _, o := range analysed {
			if facts[imports[o.pkg].types], err = o.fact(); err != nil {
				return err
			}
		}
		value, fact, err := run(analyzer, pass, facts)
		if err != nil {
			return fmt.Errorf("analysing %s: %w", p.path(), err)
		}
		return done(Unit{Pass: pass, Result: value, Named: p.named, Main: p.inMainModule(), reads: reads}, fact)
	})
}

// needs returns the packages that the files of p import.
func (l *loader) needs(p *metadata) []*metadata {
	needed := l.prog.imports(p)
	if l.translated[p] != nil {
		needed = append(needed, l.prog.cgoImports(p)...)
	}
	return needed
}

// newInfo returns an Info with room for typical code, since growing its two large
// maps is a tenth of the cost of type-checking.
func newInfo(files []*ast.File) *types.Info {
	size := 0
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				size += int(fn.End() - fn.Pos())
			}
		}
	}
	const bytesPerExpression, bytesPerUse = 14, 21
	return &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/bytesPerExpression),
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         make(map[*ast.Ident]types.Object, size/bytesPerUse),
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
}

// declared is a package as its importers see it.
type declared struct {
	types *types.Package
	// fakeC reports that some declarations may have invalid types, because they
	// lead to C and cgo was not run.
	fakeC bool
	err   error
}

// declare type-checks as much of p as its importers can see.
func (l *loader) declare(ctx context.Context, p *metadata) *declared {
	if p.ImportPath == "unsafe" {
		return &declared{types: types.Unsafe}
	}
	var (
		d       = new(declared)
		files   []*ast.File
		paths   []string
		needed  []*metadata
		imports map[*metadata]*declared
	)
	d.err = l.compute(ctx, func() (err error) {
		files, paths, err = l.parseDeclarations(p)
		return err
	})
	if d.err != nil {
		return d
	}
	for _, path := range paths {
		if q := l.prog.resolve(p, path); q != nil {
			needed = append(needed, q)
		}
	}
	if imports, d.err = l.loadImports(needed); d.err != nil {
		return d
	}
	d.fakeC = slices.Contains(paths, "C") || anyFakeC(imports)
	d.err = l.compute(ctx, func() (err error) {
		d.types, err = l.check(p, &types.Config{IgnoreFuncBodies: true, FakeImportC: true}, files, nil, imports)
		if err != nil && d.fakeC {
			return errNeedsCgo
		}
		l.forgetLines(p, files)
		forgetScopes(d.types)
		return err
	})
	return d
}

// forgetScopes empties the scopes of the functions of pkg, which only their bodies
// would look into. They take as much memory as all the signatures.
func forgetScopes(pkg *types.Package) {
	for file := range pkg.Scope().Children() {
		for function := range file.Children() {
			*function = types.Scope{}
		}
	}
}

// forgetLines frees the line tables of a third party's files, which the file set would keep to the end.
func (l *loader) forgetLines(p *metadata, files []*ast.File) {
	for i := 0; i < len(files) && !l.prog.isOwn(p); i++ {
		l.fset.File(files[i].FileStart).SetLines([]int{0})
	}
}

// parseDeclarations returns what importers can see of p, and the import paths that this needs.
func (l *loader) parseDeclarations(p *metadata) (files []*ast.File, paths []string, err error) {
	if files, err = l.parse(p, parseDeclarations); err != nil {
		return nil, nil, err
	}
	return files, prune(files, func(path string) string {
		if q := l.prog.resolve(p, path); q != nil {
			return q.Name
		}
		return path // "C"
	}), nil
}

func (l *loader) loadImports(needed []*metadata) (map[*metadata]*declared, error) {
	imports := make(map[*metadata]*declared, len(needed))
	for i, imported := range await(needed, l.declared) {
		if imported.err != nil {
			return nil, imported.err
		}
		imports[needed[i]] = imported
	}
	return imports, nil
}

// filesOf returns the absolute names of the files to parse for p.
func (l *loader) filesOf(p *metadata) []string {
	names := slices.Clone(l.translated[p])
	if names == nil {
		names = slices.Concat(p.GoFiles, p.CgoFiles)
	}
	for i, name := range names {
		names[i] = absolute(p.Dir, name)
	}
	return names
}

// parse reads the files of p and parses each with parseFile.
func (l *loader) parse(p *metadata, parseFile func(*token.FileSet, string, []byte) (*ast.File, error)) ([]*ast.File, error) {
	var (
		files []*ast.File
		errs  []error
	)
	for _, name := range l.filesOf(p) {
		src, err := l.prog.cfg.Overlay.readFile(name)
		if err != nil {
			return nil, err
		}
		l.hashes.check(name, src)
		file, err := parseFile(l.fset, name, src)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			errs = append(errs, list[0]) // the rest follow from the first
		}
		files = append(files, file)
	}
	return files, l.describe(errs)
}

func (l *loader) check(p *metadata, config *types.Config, files []*ast.File, info *types.Info, imports map[*metadata]*declared) (*types.Package, error) {
	var errs []error
	config.Error = func(err error) { errs = append(errs, err) }
	config.Sizes = types.SizesFor("gc", l.prog.env.GOARCH)
	config.Importer = importerFunc(func(path string) (*types.Package, error) {
		if imported := imports[l.prog.resolve(p, path)]; imported != nil {
			return imported.types, nil
		}
		return nil, errors.New("the go command does not list it")
	})
	pkg, _ := config.Check(p.path(), l.fset, files, info) // errs has the error
	return pkg, l.describe(errs)
}

// describe joins errors that start with a position, which it makes relative.
func (l *loader) describe(errs []error) error {
	if len(errs) == 0 {
		return nil
	}
	var lines []string
	for _, err := range errs[:min(len(errs), maxErrors)] {
		lines = append(lines, strings.TrimPrefix(err.Error(), l.prog.cfg.baseDir()+string(filepath.Separator)))
	}
	if len(errs) > maxErrors {
		lines = append(lines, fmt.Sprintf("and %d more errors in this package", len(errs)-maxErrors))
	}
	return errors.New(strings.Join(lines, "\n"))
}

type importerFunc func(path string) (*types.Package, error)

func (f importerFunc) Import(path string) (*types.Package, error) { return f(path) }
