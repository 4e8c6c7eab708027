package report

import (
	"fmt"
	"maps"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/system"
	"github.com/resilint/resilint/internal/trace"
)

// A function that passes on its caller's context or client is fine if that caller is judged. One that
// a program uses as a value, and calls by reflection or from a registry, has no caller in sight.

// A claim is the time limit that a function value leaves to its caller.
type claim struct {
	function string // that makes the call
	site     string // see siteID
	pkg      string // that uses the value; see unit.id
}

// linked returns the ids of the programs, and of all the packages that they import.
func linked(parts []*part) map[string]bool {
	units, all := map[string]unit{}, map[string]bool{}
	var visit func(id string)
	visit = func(id string) {
		if !all[id] {
			all[id] = true
			for _, imported := range units[id].imports {
				visit(imported)
			}
		}
	}
	for _, p := range parts {
		units[p.unit.id] = p.unit
	}
	for id, u := range units {
		if u.main && u.named {
			visit(id)
		}
	}
	return all
}

// doubtUnclaimed makes unknown the claims in a program that no path answers.
func (j *joiner) doubtUnclaimed(parts []*part) {
	judged, bounded := map[Place]bool{}, map[string]bool{}
	for _, p := range parts {
		for _, site := range p.bounded {
			bounded[site] = true
		}
	}
	for _, entry := range j.Entries {
		for _, call := range entry.Calls {
			judged[call.Place] = judged[call.Place] || call.unclaimed == nil
		}
	}
	inProgram, doubts := linked(parts), map[Place]*Check{}
	for _, entry := range j.Entries {
		for _, call := range entry.Calls {
			claim := call.unclaimed
			if claim == nil || judged[call.Place] || bounded[claim.site] || !inProgram[claim.pkg] {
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
