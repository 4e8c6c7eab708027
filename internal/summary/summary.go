// Package summary is the one analyzer with facts. It summarises the functions of
// a package, surveys those of the user, and puts the rules' questions
// to the trace.
package summary

import (
	"go/ast"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/catalog"
	"github.com/resilint/resilint/internal/catalog/model"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/engine/lower"
	"github.com/resilint/resilint/internal/engine/survey"
	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// Options configure the analyzer.
type Options struct {
	Rules     []*finding.Rule
	Tests     bool                   // judge test files too
	Named     func(path string) bool // see analyzers.Config
	Models    []*model.Model         // the user's
	Forgetful bool                   // see survey.Input
	// Block, if not zero, is below Blocks and has the lines of the user's package renumbered: see lines.go.
	Block int
}

// A Result is what is known about one package.
type Result struct {
	Trace *trace.Trace
	// Summaries are those of the package's own functions; nil if it needs none.
	Summaries *ir.Unit
	// Checks are the answers of all rules: one for each cause, in a fixed order.
	Checks []finding.Check
	// Ignores are the package's own directives. One is used if it is the Waiver
	// of a check in any package.
	Ignores []finding.Ignore
	// Usages are filled in with the fixes, whose premises the command checks against them.
	Usages map[string]trace.Usage
	// Spares are filled in for the command alone: see fix.Mender.Spares.
	Spares []finding.Check
	// Drivers are the SQL drivers that the package imports, and Linked has those of its imports too.
	Drivers, Linked trace.Drivers
	// Failures are internal errors in this package or in one that it imports.
	// If there are any, the checks prove nothing.
	Failures []string
	// Lines are the real lines, in the order of their new numbers, if they were renumbered.
	Lines []Renumbered

	loops map[string][]Extent // by package
}

// New returns the analyzer.
func New(options Options) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "resilintsummary",
		Doc:        "summarise what functions do on the network",
		FactTypes:  []analysis.Fact{new(Fact)},
		ResultType: reflect.TypeFor[*Result](),
		Run:        func(pass *analysis.Pass) (any, error) { return run(pass, options), nil },
	}
}

// run never fails: go vet would swallow the error in a dependency. Failures
// travel in the fact instead.
func run(pass *analysis.Pass, options Options) *Result {
	path := pass.Pkg.Path()
	result := &Result{Trace: &trace.Trace{Pkg: path}}
	std, version := provenance(pass)
	own := !std && version == "" || options.Named != nil && options.Named(path)
	if std && !own {
		return result // before the models are read, since go vet starts a process for each package
	}
	yields := !std && (version == "" || replacedByDirectory(pass)) && catalog.Yields(path, version != "")
	listed := catalog.Lists(path) && !yields
	if !own && listed {
		if catalog.IsVersioned(path) {
			pass.ExportPackageFact(&Fact{Unit: ir.Unit{Libraries: []ir.Library{{Path: path, Version: version}}}})
		}
		return result
	}
	imports := readImports(pass)
	summarised := func(other string) bool { return other == path && yields || imports.packages[other].Path != "" }
	p := &analysed{pass: pass, options: options, imports: imports, result: result, version: version}
	problems := p.openCatalog(own, summarised)
	if !own && len(imports.failures) == 0 && !p.worthSummarising() {
		return result
	}
	result.Failures = slices.Concat(imports.failures, problems)
	if err := p.analyse(own); err != nil {
		result.Failures = append(slices.Clip(result.Failures), err.Error())
	}
	// Importers use the catalog for these, whether or not the user named them.
	if !std && !listed {
		pass.ExportPackageFact(p.fact())
	}
	return result
}

// provenance says whether a package is in the standard library, and gives the
// version of its module. The user's own modules have none.
func provenance(pass *analysis.Pass) (std bool, version string) {
	if m := pass.Module; m != nil && m.Path != "" && m.Path != "std" && m.Path != "cmd" {
		return false, m.Version
	}
	if len(pass.Files) == 0 {
		return true, "" // unsafe
	}
	// Some of what cgo writes does not say where it comes from.
	return isStandard(pass.Pkg.Path()) && slices.ContainsFunc(pass.Files, func(f *ast.File) bool {
		return IsStandard(pass.Pkg.Path(), filepath.Dir(pass.Fset.Position(f.Package).Filename)) || strings.Contains(pass.Fset.File(f.Package).Name(), "_cgo_")
	}), ""
}

// IsStandard reports whether a package that is in no module of the user's is in the standard library.
func IsStandard(path, dir string) bool {
	return isStandard(path) && strings.HasSuffix(filepath.ToSlash(dir), "/src/"+path)
}

// isStandard reports whether a path is like those of the standard library.
func isStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".") && first != "command-line-arguments"
}

// replacedByDirectory reports whether a module that has a version is read from
// neither the module cache nor a vendor directory. Not every driver sets Module.Replace.
func replacedByDirectory(pass *analysis.Pass) bool {
	return len(pass.Files) > 0 && !slices.ContainsFunc(pass.Files, func(f *ast.File) bool {
		name := filepath.ToSlash(pass.Fset.Position(f.Package).Filename)
		return !filepath.IsAbs(name) || strings.Contains(name, "@v") || strings.Contains(name, "/vendor/"+pass.Pkg.Path()+"/")
	})
}

// analysed is the state of one package's analysis.
type analysed struct {
	pass    *analysis.Pass
	options Options
	imports *imports
	catalog *catalog.Catalog
	result  *Result
	version string
	shapes  []model.Shape
	// described reports that a model says that the package, or one that it imports, reaches the network.
	described bool

	unit    *ir.Unit
	decided []Decision
	notes   Notes
	loops   []Extent
}

func (p *analysed) analyse(own bool) error {
	pass := p.pass
	out, err := lower.Package(lower.Input{
		Fset: pass.Fset, Files: pass.Files, Pkg: pass.Pkg, Info: pass.TypesInfo,
		Own: own, Tests: p.options.Tests, Catalog: p.catalog, Imports: ir.NewProgram(p.imports.units...),
	})
	if err != nil {
		return err
	}
	p.unit, out.Unit.Libraries = out.Unit, p.imports.libraries
	if !own {
		return nil
	}
	p.result.Drivers, p.result.Linked = p.drivers()
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(f *ast.File) bool {
		return !p.options.Tests && trace.InTestFile(pass.Fset, f.Package)
	})
	directives := finding.ReadDirectives(pass.Fset, pass.Pkg.Path(), files, p.options.Rules)
	for _, fn := range slices.Concat(out.Unit.Funcs, out.Tests.Funcs) {
		declared := directives.Declared[fn.Site.Pos(pass.Pkg.Path())]
		fn.Deadline, fn.Attempts = declared.Deadline, declared.Attempts
	}
	p.result.Summaries, p.result.Ignores = out.Unit, directives.Ignores
	visible := carry(pass, out.Unit, ir.NewProgram(out.Unit), map[string]Carried{pass.Pkg.Path(): {Path: pass.Pkg.Path()}})
	loops := p.extents(out.Unit)
	if p.options.Block != 0 {
		p.result.Lines = renumber(p.options.Block, positions{out.Unit, &directives, loops}, positions{&visible, &directives, p.within(&visible, loops)})
	}
	p.loops = p.within(&visible, loops)
	p.result.loops = map[string][]Extent{pass.Pkg.Path(): byFile(slices.Concat(loops, p.extents(out.Tests)))}
	for path, carried := range p.imports.packages {
		p.result.loops[path] = carried.Loops
	}

	if p.result.Trace, err = p.survey(out.Unit); err != nil {
		p.result.Trace = &trace.Trace{Pkg: pass.Pkg.Path()}
		return err
	}
	p.result.Trace.Directives = directives.All
	p.notes = p.annotate(p.result.Trace, false)
	p.result.Checks, p.decided = p.judge(p.result.Trace)
	if !p.options.Tests || len(out.Tests.Funcs) == 0 {
		return nil
	}
	// Tests are surveyed apart, so that they change nothing about other files.
	t, err := p.survey(out.Tests, out.Unit)
	if err != nil {
		return err
	}
	p.result.Trace.Entries = append(p.result.Trace.Entries, t.Entries...)
	p.annotate(t, true)
	checks, _ := p.judge(t)
	p.result.Checks = append(p.result.Checks, slices.DeleteFunc(checks, func(c finding.Check) bool { return !c.Place.Test })...)
	return nil
}

// survey runs the functions of the first unit.
func (p *analysed) survey(units ...*ir.Unit) (*trace.Trace, error) {
	if !p.imports.reach {
		// Whatever it calls through interfaces is judged where that is wired.
		survey.LeaveToImporters(units[0])
		return &trace.Trace{Pkg: p.pass.Pkg.Path()}, nil
	}
	program := ir.NewProgram(slices.Concat(units, p.imports.units)...)
	return survey.Run(survey.Input{
		Path: p.pass.Pkg.Path(), Main: p.pass.Pkg.Name() == "main", Unit: units[0], Program: program, Catalog: p.catalog, Forgetful: p.options.Forgetful,
	})
}
