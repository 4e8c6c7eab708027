package report

import (
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// A package that is handed its database must take that for a remote one. This file takes
// back what it has found once the programs are seen to choose only embedded drivers.

const (
	embeddedDoubt = "the program imports only an embedded SQL driver, but a library may bring a remote one"
	backendDoubt  = "its package imports only an embedded SQL driver, but the program has a remote one too"
)

// dropEmbedded takes the statements of such programs out of their parts, or doubts them.
func dropEmbedded(parts []*part, around Surroundings) {
	var imported, linked trace.Drivers
	for _, p := range parts {
		imported, linked = imported|p.drivers, linked|p.linked
		// A program sees all its drivers, and has still taken one for remote.
		if p.unit.main && slices.ContainsFunc(p.checks, func(c *Check) bool { return c.statements }) {
			linked |= trace.RemoteDriver
		}
	}
	if imported != trace.EmbeddedDriver {
		doubtBackends(parts, around)
		return
	}
	inProgram := map[string]bool{}
	for _, p := range slices.Backward(parts) {
		if !p.unit.main && !inProgram[p.unit.id] {
			continue
		}
		for _, id := range p.unit.imports {
			inProgram[id] = true
		}
		if linked == imported {
			p.dropStatements()
		} else {
			p.doubtStatements(around, embeddedDoubt, func(string) bool { return true })
		}
	}
}

// doubtBackends is for a program with a package for each kind of database.
func doubtBackends(parts []*part, around Surroundings) {
	embedded := map[string]bool{}
	for _, p := range parts {
		embedded[p.unit.path] = p.drivers == trace.EmbeddedDriver && p.linked&trace.RemoteDriver == 0
	}
	for _, p := range parts {
		p.doubtStatements(around, backendDoubt, func(pkg string) bool { return embedded[pkg] })
	}
}

func (p *part) dropStatements() {
	p.checks = slices.DeleteFunc(p.checks, func(c *Check) bool { return c.statements })
	for _, entry := range p.entries {
		entry.Calls = slices.DeleteFunc(entry.Calls, func(c *Call) bool { return c.statement })
	}
}

func (p *part) doubtStatements(around Surroundings, why string, in func(pkg string) bool) {
	for _, c := range p.checks {
		if c.statements && !c.remote && c.Verdict == trace.Fault && in(c.Package) {
			c.Verdict, c.Kind, c.Fix, c.joint = trace.Unknown, finding.KindUnknown, nil, nil
			c.Message = "cannot tell whether the database is a remote one: " + why
			c.obey(around.selects)
		}
	}
	for _, entry := range p.entries {
		for _, call := range entry.Calls {
			if call.statement && !call.remote && call.Bound == trace.Unbounded && in(call.Package) {
				call.Bound, call.Reason, call.Why = trace.BoundUnknown, Undecided, why
			}
		}
	}
}

func areStatements(calls []*trace.Call) bool {
	return calls != nil && !slices.ContainsFunc(calls, func(call *trace.Call) bool { return call.Protocol != trace.SQL })
}
