package summary

import (
	"github.com/resilint/resilint/internal/catalog"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// drivers returns the SQL drivers that the package imports itself, and those that it links.
func (p *analysed) drivers() (imported, linked trace.Drivers) {
	for _, pkg := range p.pass.Pkg.Imports() {
		// The name of one of the user's packages says nothing.
		carried, summarised := p.imports.packages[pkg.Path()]
		if kind := catalog.DriverIn(pkg.Path()); kind != 0 && (!summarised || carried.Version != "") && importsOutsideTests(p.pass, pkg) {
			imported |= kind
		}
	}
	for _, lib := range ir.NewProgram(p.imports.units...).Libraries() {
		linked |= catalog.DriverIn(lib.Path)
	}
	return imported, linked | imported
}
