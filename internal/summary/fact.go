package summary

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/catalog"
	"github.com/resilint/resilint/internal/catalog/model"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// A Fact is what importers need to know of a package. go vet passes on the facts
// of direct imports only, so it carries on all that its own summaries refer to.
type Fact struct {
	Unit     ir.Unit
	Packages []Carried // sorted by path
	Network  bool      // see Reaches and leadsOn
	Shapes   []model.Shape
	Failures []string
}

// AFact marks Fact as a fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return fmt.Sprintf("summaries of %d functions", len(f.Unit.Funcs)) }

// Carried describes a package whose summaries a fact may hold.
type Carried struct {
	Path    string
	Version string // of its module
	Hops    int    // how many imports away it is
	// Decided are the checks that it has answered, and Ignores its directives.
	Decided []Decision
	Ignores []finding.Ignore
	Notes   Notes
	Loops   []Extent // if it is the user's
}

// imports is the facts of a package's direct imports, put together.
type imports struct {
	units     []*ir.Unit
	packages  map[string]Carried
	libraries []ir.Library
	networked map[string]bool // the imports that have summaries and reach the network
	reach     bool
	shapes    [][]model.Shape
	failures  []string
}

func readImports(pass *analysis.Pass) *imports {
	all := &imports{packages: map[string]Carried{}, networked: map[string]bool{}}
	// Drivers list imports in different orders.
	for _, imported := range slices.SortedFunc(slices.Values(pass.Pkg.Imports()), func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) }) {
		fact := new(Fact)
		found := pass.ImportPackageFact(imported, fact)
		if catalog.Lists(imported.Path()) && len(fact.Packages) == 0 {
			all.reach = all.reach || catalog.IsNetwork(imported.Path())
			if (strings.Contains(imported.Path(), ".") || catalog.IsNetwork(imported.Path())) && importsOutsideTests(pass, imported) {
				all.libraries = append(all.libraries, ir.Library{Path: imported.Path()})
			}
		}
		if !found {
			continue
		}
		all.units, all.reach = append(all.units, &fact.Unit), all.reach || fact.Network
		all.networked[imported.Path()] = fact.Network
		all.failures, all.shapes = append(all.failures, fact.Failures...), append(all.shapes, fact.Shapes)
		for _, carried := range fact.Packages {
			carried.Hops++
			if known, ok := all.packages[carried.Path]; !ok || carried.Hops < known.Hops {
				all.packages[carried.Path] = carried
			}
		}
	}
	slices.Sort(all.failures)
	all.failures = slices.Compact(all.failures)
	return all
}

// importsOutsideTests keeps test files from changing a fact.
func importsOutsideTests(pass *analysis.Pass, imported *types.Package) bool {
	return slices.ContainsFunc(pass.Files, func(f *ast.File) bool {
		return !trace.InTestFile(pass.Fset, f.Package) && slices.ContainsFunc(f.Imports, func(spec *ast.ImportSpec) bool {
			name := pass.TypesInfo.PkgNameOf(spec)
			return name != nil && name.Imported() == imported
		})
	})
}

// fact returns the package's fact.
func (p *analysed) fact() *Fact {
	fact := &Fact{Network: p.described || p.imports.reach && p.leadsOn(), Failures: p.result.Failures}
	if p.unit == nil || p.pass.Pkg.Name() == "main" {
		return fact
	}
	packages := maps.Clone(p.imports.packages)
	maps.DeleteFunc(packages, func(_ string, c Carried) bool { return c.Hops > caps.Hops })
	ignores := slices.DeleteFunc(slices.Clone(p.result.Ignores), func(ig finding.Ignore) bool { return ig.Site.Test })
	packages[p.pass.Pkg.Path()] = Carried{Path: p.pass.Pkg.Path(), Version: p.version, Decided: p.decided, Ignores: ignores, Loops: p.loops, Notes: p.notes}
	fact.Packages = slices.SortedFunc(maps.Values(packages), func(a, b Carried) int { return cmp.Compare(a.Path, b.Path) })
	fact.Shapes = p.shapes
	fact.Unit = carry(p.pass, p.unit, ir.NewProgram(append([]*ir.Unit{p.unit}, p.imports.units...)...), packages)
	return fact
}
