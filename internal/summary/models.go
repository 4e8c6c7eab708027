package summary

import (
	"go/types"
	"slices"

	"github.com/resilint/resilint/internal/catalog"
	"github.com/resilint/resilint/internal/catalog/model"
	"github.com/resilint/resilint/internal/engine/ir"
)

// openCatalog sets up the catalog, and returns what is wrong with the user's models.
//
// Those apply in the user's own packages only. go vet runs a dependency where it cannot
// find them, and every driver must summarise it alike.
func (p *analysed) openCatalog(own bool, summarised func(path string) bool) (problems []string) {
	in := catalog.Input{Path: p.pass.Pkg.Path(), Summarised: summarised, Version: p.versionOf}
	if own {
		in.Models = p.options.Models
	}
	p.shapes = model.Merge(append(p.imports.shapes, model.Shapes(slices.Concat(in.Models, model.Builtin()), p.pass.TypesInfo))...)
	in.Shapes = p.shapes
	p.catalog = catalog.New(in)

	// Only these are sure to have all their declarations.
	complete := append([]*types.Package{p.pass.Pkg}, p.pass.Pkg.Imports()...)
	for _, m := range in.Models {
		current := slices.DeleteFunc(slices.Clone(complete), func(pkg *types.Package) bool { return !m.IsFor(p.versionOf(pkg.Path())) })
		for _, problem := range m.Verify(current, false) {
			if !slices.Contains(p.imports.failures, problem.Error()) {
				problems = append(problems, problem.Error())
			}
		}
	}
	p.described = slices.ContainsFunc(complete, func(pkg *types.Package) bool { return p.catalog.DescribesNetwork(pkg.Path()) })
	p.imports.reach = p.imports.reach || p.described
	for i, unit := range p.imports.units {
		p.imports.units[i] = p.withoutReplaced(unit)
	}
	return problems
}

// versionOf returns the version of a package's module, or "".
func (p *analysed) versionOf(path string) string {
	for _, unit := range p.imports.units {
		for _, lib := range unit.Libraries {
			if lib.Path == path && lib.Version != "" {
				return lib.Version
			}
		}
	}
	return p.imports.packages[path].Version
}

// withoutReplaced returns a unit without the summaries that models take the place of.
func (p *analysed) withoutReplaced(unit *ir.Unit) *ir.Unit {
	replaced := func(fn *ir.Func) bool { return p.catalog.Replaces(fn.Name) }
	if !slices.ContainsFunc(unit.Funcs, replaced) {
		return unit
	}
	covered := func(name string) bool { return p.catalog.Covers(ir.PackageOf(name)) && p.catalog.Replaces(name) }
	rest := *unit
	rest.Funcs = slices.DeleteFunc(slices.Clone(unit.Funcs), replaced)
	rest.Types = slices.DeleteFunc(slices.Clone(unit.Types), func(t *ir.Type) bool { return covered(t.Name) })
	rest.Writers = slices.DeleteFunc(slices.Clone(unit.Writers), func(w *ir.Writers) bool { return covered(w.Key) })
	return &rest
}
