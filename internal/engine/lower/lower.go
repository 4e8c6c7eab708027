// Package lower turns a package into summaries: it builds SSA, translates it to
// package ir, and keeps what can matter to the network.
package lower

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Catalog says which library functions matter.
type Catalog interface {
	// Covers reports whether the catalog stands in for the package's source.
	Covers(pkg string) bool
	Role(name string, in ir.Classes) ir.Role
	// Recognises reports whether the signature of a dynamic call shows that it goes to the network.
	Recognises(in, out ir.Classes) bool
	// Class returns the class of a library's type, if it has a special one. The
	// name of a slice type is "[]" and the name of its elements.
	Class(typeName string) (ir.Class, bool)
	// MarksDependencies reports whether each field of a struct that embeds the type is injected by itself.
	MarksDependencies(typeName string) bool
	// Overlooks returns the methods of a third party's wrapper that count as those of what it embeds.
	Overlooks(has func(method string) bool) []string
}

// Input is a type-checked package.
type Input struct {
	Fset    *token.FileSet
	Files   []*ast.File
	Pkg     *types.Package
	Info    *types.Info
	Own     bool
	Tests   bool // summarise the functions of test files too
	Catalog Catalog
	Imports *ir.Program
}

// Output is the summaries of a package.
type Output struct {
	Unit *ir.Unit
	// Tests is what the test files add. Nothing in Unit depends on it.
	Tests *ir.Unit
}

type lowerer struct {
	Input
	syntax    *syntaxIndex
	names     map[*ssa.Function]string
	classes   map[types.Type]ir.Class
	writers   map[string]*ir.Writers
	generated map[*token.File]bool
	state     state
	exposed   map[string]bool // see isExposed
	listers   map[string]bool // see listsWiring
	funcs     []*ir.Func
	current   string // the function at work, for the report of an internal error
}

// Package summarises a package.
func Package(in Input) (out Output, err error) {
	if !in.Tests {
		in.Files = withoutTestBodies(in.Fset, in.Files)
	}
	l := &lowerer{
		Input: in, syntax: indexSyntax(in.Files), listers: map[string]bool{},
		names: map[*ssa.Function]string{}, classes: map[types.Type]ir.Class{}, writers: map[string]*ir.Writers{},
		state: newState(), current: "package " + in.Pkg.Path(),
	}
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error in %s: %v", l.current, r)
		}
	}()

	l.generated = map[*token.File]bool{}
	for _, file := range in.Files {
		l.generated[in.Fset.File(file.Package)] = isGenerated(in.Fset, file)
	}
	prog := ssa.NewProgram(in.Fset, ssa.BareInits)
	createImports(prog, in.Pkg, in.Info)
	pkg := prog.CreatePackage(in.Pkg, in.Files, l.withoutTables(), false)
	pkg.Build()

	for _, file := range in.Files {
		if in.Own && !l.inTest(file.Package) {
			for decl := range funcDecls(file) {
				l.state.scan(prog.FuncValue(in.Info.Defs[decl.Name].(*types.Func)))
			}
		}
	}

	// Test files go last, so that they cannot renumber the init functions.
	inits := 0
	for _, tests := range []bool{false, true} {
		for _, file := range in.Files {
			if l.inTest(file.Package) != tests {
				continue
			}
			for decl := range funcDecls(file) {
				fn := prog.FuncValue(in.Info.Defs[decl.Name].(*types.Func))
				if !in.Tests && helpsTests(fn.Signature) {
					continue
				}
				_, short, _ := strings.Cut(l.funcName(fn), ":")
				if decl.Name.Name == "init" && decl.Recv == nil {
					inits++
					l.names[fn], short = fmt.Sprintf("%s:init#%d", in.Pkg.Path(), inits), "init"
				}
				l.function(fn, short)
			}
		}
	}
	l.initializers(pkg.Func("init"))
	l.variables()
	l.current = "package " + in.Pkg.Path()
	return l.finish(), nil
}

// funcDecls yields the functions of a file that can run.
func funcDecls(file *ast.File) iter.Seq[*ast.FuncDecl] {
	return func(yield func(*ast.FuncDecl) bool) {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && fn.Name.Name != "_" && !yield(fn) {
				return
			}
		}
	}
}

// withoutTestBodies returns the files, with copies of the test files that only declare their functions.
func withoutTestBodies(fset *token.FileSet, files []*ast.File) []*ast.File {
	files = slices.Clone(files)
	for i, file := range files {
		if !trace.InTestFile(fset, file.Package) {
			continue
		}
		bare := *file
		files[i], bare.Decls = &bare, slices.Clone(file.Decls)
		for j, decl := range bare.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				header := *fn
				bare.Decls[j], header.Body = &header, nil
			}
		}
	}
	return files
}

// helpsTests reports whether a function takes a test's handle, so that only tests can call it.
func helpsTests(sig *types.Signature) bool {
	for param := range sig.Params().Variables() {
		if ir.PackageOf(TypeName(param.Type())) == "testing" {
			return true
		}
	}
	return false
}

func (l *lowerer) inTest(pos token.Pos) bool { return trace.InTestFile(l.Fset, pos) }

func (l *lowerer) site(pos token.Pos, decl string) trace.Site {
	p := l.Fset.Position(pos)
	return trace.Site{
		Pkg: l.Pkg.Path(), Func: decl, File: filepath.Base(p.Filename), Line: p.Line, Col: p.Column,
		Own: l.Own && !l.generated[l.Fset.File(pos)], Test: l.inTest(pos),
	}.WithPos(pos)
}

// function lowers fn and the function literals in it. decl names the enclosing
// declaration.
func (l *lowerer) function(fn *ssa.Function, decl string) {
	if len(fn.Blocks) == 0 {
		return
	}
	l.current = l.funcName(fn)
	f := &ir.Func{
		Name: l.current, Site: l.site(fn.Pos(), decl), Method: fn.Signature.Recv() != nil,
		Params: classesOf(l, fn.Params), Results: l.tupleClasses(fn.Signature.Results()), FreeVars: len(fn.FreeVars),
	}
	if l.Own && l.listsWiring(fn.Signature) {
		l.listers[f.Name] = true
	}
	b := l.newBody(f)
	for _, p := range fn.Params {
		b.reg(p)
	}
	for _, v := range fn.FreeVars {
		b.reg(v)
	}
	b.blocks(fn)
	l.funcs = append(l.funcs, f)
	for _, anon := range fn.AnonFuncs {
		l.function(anon, decl)
	}
}

// finish sorts the summaries into the package's own and its tests'.
func (l *lowerer) finish() Output {
	out := Output{Unit: new(ir.Unit), Tests: new(ir.Unit)}
	var own, tests []*ir.Func
	for _, f := range l.funcs {
		if f.Site.Test {
			tests = append(tests, f)
		} else {
			own = append(own, f)
		}
	}
	for _, t := range l.namedTypes() {
		if l.inTest(t.Obj().Pos()) {
			out.Tests.Types = append(out.Tests.Types, l.methodTable(t, true))
		} else {
			out.Unit.Types = append(out.Unit.Types, l.methodTable(t, false))
		}
	}
	for _, w := range l.writers {
		out.Unit.Writers = append(out.Unit.Writers, w)
	}
	out.Unit.Funcs = l.prune(own, l.Imports.Header)
	out.Unit.Sort()
	out.Unit.Registrations = registrations(out.Unit, l.Imports)
	pkg := ir.NewProgram(out.Unit)
	out.Tests.Funcs = l.prune(tests, func(name string) *ir.Func {
		if f := pkg.Func(name); f != nil {
			return f
		}
		return l.Imports.Header(name)
	})
	out.Tests.Sort()
	return out
}
