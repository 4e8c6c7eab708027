package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/system"
	"github.com/resilint/resilint/internal/trace"
)

// A function that passes on its caller's context or client is fine if that caller is judged. Where a
// program uses the function, and no survey has come to it from there, nobody answers for its calls.

// A claim is the time limit that an entry leaves to its caller.
type claim struct {
	function string // that makes the call
	site     string // see siteID
	pkg      string // that has the entry; see unit.id
	root     string // the entry's function, as in usesOf
	unnamed  bool   // others call that without naming it
	owed     trace.Debt
}

func newClaim(prog program, pkg string, e *trace.Entry, c *trace.Call) *claim {
	own, first := c.Path.LastOwn(), c.Path[0]
	return &claim{
		function: own.Func, site: siteID(prog, own), pkg: prog.Namespace(pkg) + pkg, owed: c.Bound.Owed,
		root: nameID(prog, first.Pkg+":"+first.Func), unnamed: e.Indirect || e.Kind == trace.EntryHandler && first.Func == e.Site.Func,
	}
}

// openClaims returns a test of whether a program may make the call of a claim, with nobody to answer for it.
func openClaims(parts []*part) func(*claim) bool {
	inProgram, bounded, answered := linked(parts), map[string]bool{}, map[string]bool{}
	for _, p := range parts {
		// A call that looks like a request may be followed into a wrapper, whose own call is judged.
		for _, site := range slices.Concat(p.bounded, p.wiring.timed, p.followed) {
			bounded[site] = true
		}
		for _, function := range p.wiring.answered {
			answered[function] = true
		}
	}
	used := usedFunctions(slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return !inProgram[p.unit.id] }))
	return func(c *claim) bool {
		return inProgram[c.pkg] && !bounded[c.site] && (c.unnamed || used[c.owed][c.root] && !answered[c.root])
	}
}

// doubtUnclaimed makes unknown the claims in a program that no path answers.
func (j *joiner) doubtUnclaimed(parts []*part) {
	judged := map[Place]bool{}
	for _, entry := range j.Entries {
		for _, call := range entry.Calls {
			judged[call.Place] = judged[call.Place] || call.Bound != trace.CallersDuty
		}
	}
	isOpen, doubts := openClaims(parts), map[Place]*Check{}
	for _, entry := range j.Entries {
		for _, call := range entry.Calls {
			claim := call.unclaimed
			if claim == nil || judged[call.Place] || !isOpen(claim) {
				continue
			}
			if doubts[call.Place] == nil {
				doubts[call.Place] = j.doubt(call, claim)
			}
			call.Bound, call.Reason, call.Why = trace.BoundUnknown, Unclaimed, Explain(Unclaimed)
			call.Checks, j.changed[call] = append(call.Checks, doubts[call.Place]), true
		}
	}
	j.Checks = slices.DeleteFunc(j.Checks, func(c *Check) bool { return c.Rule == "notimeout" && c.Verdict == trace.Fine && doubts[c.Place] != nil })
	j.Add(slices.Collect(maps.Values(doubts))...)
}

func (j *joiner) doubt(call *Call, claim *claim) *Check {
	at := system.Place{File: call.Place.File, Line: call.Place.Line, Col: call.Place.Col, Package: call.Package, Function: claim.function}
	c := j.fault("notimeout", finding.KindUnknown, at, call.Operation, fmt.Sprintf("cannot tell whether %s has a time limit: %s", call.Operation, Explain(Unclaimed)))
	c.Verdict, c.Exposure = trace.Unknown, call.Exposure
	j.waive(c)
	return j.obeying(c)
}
