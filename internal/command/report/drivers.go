package report

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// A package that is handed its database must take that for a remote one without a limit. This file takes
// back what it has found once the programs are seen to choose only embedded drivers, or ones with a limit.

// A doubt is why a statement may be no fault.
type doubt struct {
	whether, why string
	rule         string // if set, it bears on no other
}

const whetherRemote = "the database is a remote one"

var (
	embeddedDoubt = doubt{whether: whetherRemote, why: "the program imports only an embedded SQL driver, but a library may bring a remote one"}
	backendDoubt  = doubt{whether: whetherRemote, why: "its package imports only an embedded SQL driver, but the program has a remote one too"}
	limitedDoubt  = doubt{"the statement has a time limit", "the program imports only an SQL driver that has one by default, but the handle's making is not seen", "notimeout"}
)

// applyDrivers takes the statements of such programs out of their parts, or doubts them.
func applyDrivers(parts []*part, around Surroundings) {
	var imported, linked trace.Drivers
	for _, p := range parts {
		imported, linked = imported|p.drivers, linked|p.linked
		// A program sees all its drivers, and has still taken one for remote.
		if p.unit.main && slices.ContainsFunc(p.checks, func(c *Check) bool { return c.statements }) {
			linked |= trace.RemoteDriver
		}
	}
	if imported == trace.LimitedDriver {
		for _, p := range parts {
			p.doubtStatements(around, limitedDoubt, func(string) bool { return true })
		}
		return
	} else if imported != trace.EmbeddedDriver {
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
		embedded[p.unit.path] = p.drivers == trace.EmbeddedDriver && p.linked&(trace.RemoteDriver|trace.LimitedDriver) == 0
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

func (p *part) doubtStatements(around Surroundings, d doubt, in func(pkg string) bool) {
	for _, c := range p.checks {
		if c.statements && !c.remote && c.Verdict == trace.Fault && in(c.Package) && cmp.Or(d.rule, c.Rule) == c.Rule {
			c.Verdict, c.Kind, c.Fix, c.joint = trace.Unknown, finding.KindUnknown, nil, nil
			c.Message = "cannot tell whether " + d.whether + ": " + d.why
			c.obey(around.selects)
		}
	}
	for _, entry := range p.entries {
		for _, call := range entry.Calls {
			if call.statement && !call.remote && call.Bound == trace.Unbounded && in(call.Package) {
				call.Bound, call.Reason, call.Why = trace.BoundUnknown, Undecided, d.why
			}
		}
	}
}

func areStatements(calls []*trace.Call) bool {
	return calls != nil && !slices.ContainsFunc(calls, func(call *trace.Call) bool { return call.Protocol != trace.SQL })
}
