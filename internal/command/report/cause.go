package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// This file makes one finding of each edit, on the line to edit, whichever packages found it.

// testCause starts the cause of a check in test code, which never stands for another.
const testCause = "test "

// A shown is where a check stands, and what it says there.
type shown struct {
	Key             Key
	Place           Place
	Source, Message string
}

// settle moves the check to its cause, if that lies in code that is linted.
func (c *Check) settle(found *finding.Check, loc *locator) {
	home := found.Home()
	if home == found.Place {
		return
	}
	c.Message = found.Lead() + found.Message
	if found.Place.Test {
		c.cause = testCause + c.cause
	}
	if found.Place.Test || !loc.prog.Named(home.Pkg) && !loc.prog.Adopted(home.Pkg) {
		return
	}
	c.away = &shown{c.Key, c.Place, c.Source, c.Message}
	c.Package, c.Function, c.Place, c.Message = home.Pkg, home.Func, loc.place(home), found.Message
	c.Source = "" // see Builder.quote
}

// unsettle moves the check back to the package that found it.
func (c *Check) unsettle() {
	if away := c.away; away != nil {
		c.Key, c.Place, c.Source, c.Message, c.away = away.Key, away.Place, away.Source, away.Message, nil
	}
}

// weight orders the answers that several packages give for one cause.
func (c *Check) weight() int {
	statuses := []Status{Imported, Excluded, Waived, Silent, Warning, Failing}
	if c.Verdict == trace.Fine {
		return -1 // what one program needs says nothing against another's finding
	}
	return 10*slices.Index(statuses, c.Status) + Severity(c.Verdict)
}

// distinct keeps one answer for each cause. An inherited check stays if the package
// that gave it first is not among those named, so that the checklist does not pass over it.
func distinct(checks []*Check) (kept []*Check, answers map[string]*Check) {
	answers = map[string]*Check{}
	for _, c := range checks {
		// An importer may yet find fault with what is fine, unless it is settled.
		if c.inherited || c.Verdict == trace.Fine && !c.settled {
			continue
		}
		if first := answers[c.cause]; first == nil || c.weight() > first.weight() {
			answers[c.cause] = c
		}
	}
	for _, verdict := range []trace.Verdict{trace.Fault, trace.Unknown, trace.Fine} {
		for _, c := range checks {
			if c.Verdict == verdict && answers[c.cause] == nil {
				answers[c.cause] = c
			}
		}
	}
	for _, c := range checks {
		answer := answers[c.cause]
		if answer == c {
			kept = append(kept, c)
		} else if c.Verdict != trace.Fine && c.Verdict == answer.Verdict && (c.Status == Waived) == (answer.Status == Waived) {
			answer.absorb(c)
			answer.cures = append(answer.cures, c.cures...)
			if answer.joint == nil || answer.joint.lone && c.joint != nil && !c.joint.lone {
				answer.joint = c.joint
			}
		}
		switch cover := answers[c.yieldsTo]; {
		case cover == nil || cover == c:
		case c.inherited:
			cover.Callers = append(cover.Callers, c.Callers...)
		case c.IsFinding() && c.Verdict == trace.Fault && cover.weight() >= c.weight():
			// Another program has found the edit that cures this too.
			cover.absorb(c)
			c.Status, c.Fix, c.joint = Imported, nil, nil
		}
	}
	return kept, answers
}

// absorb has c stand for another check as well.
func (c *Check) absorb(other *Check) {
	c.Callers = append(c.Callers, other.Callers...)
	for _, step := range other.Dependents {
		if !slices.ContainsFunc(c.Dependents, func(s Step) bool { return s.Place == step.Place }) {
			c.Dependents = append(c.Dependents, step)
		}
	}
}

// fold puts one finding in the place of those that one edit cures, in the report and in its calls.
func (r *Report) fold() {
	standsFor := r.joints()
	var added []*Check
	for _, c := range r.Findings() {
		if joint := standsFor[c]; joint != nil && joint.Members[0] == c {
			added = append(added, joint.gather())
		}
	}
	r.Checks = slices.DeleteFunc(r.Checks, func(c *Check) bool { return standsFor[c] != nil })
	r.Add(added...)

	// Of the rules that ask for one edit, the first speaks for all.
	claims := finding.Claims[Check]{}
	for _, rule := range r.Rules {
		for _, c := range r.Findings() {
			if c.Rule != rule.Name {
				continue
			}
			if first := claims.Claim(c, c.cures); first != nil && first.Rule != c.Rule && first.weight() >= c.weight() {
				first.absorb(c)
				c.Status, c.Fix = Imported, nil
			}
		}
	}
	for _, entry := range r.Entries {
		for _, call := range entry.Calls {
			for i, c := range call.Checks {
				call.Checks[i] = cmp.Or(standsFor[c], c)
			}
			call.Checks = slices.Compact(call.Checks)
		}
	}
	for _, c := range r.Checks {
		slices.SortStableFunc(c.Dependents, func(a, b Step) int { return a.Place.Compare(b.Place) })
		if c.Verdict == trace.Fault {
			c.Message += finding.Tail(len(c.Dependents))
		}
	}
}

// joints gives the joint findings their members, and returns the one that stands for each.
func (r *Report) joints() map[*Check]*Check {
	members := map[string][]*Check{}
	for _, c := range r.Findings() {
		if c.joint != nil && c.joint.IsFinding() {
			members[c.joint.cause] = append(members[c.joint.cause], c)
		}
	}
	standsFor := map[*Check]*Check{}
	for _, all := range members {
		joint := all[max(slices.IndexFunc(all, func(c *Check) bool { return !c.joint.lone }), 0)].joint
		if joint.lone && len(all) == 1 {
			continue
		}
		for _, c := range all {
			if standsFor[c] = joint; c.joint != joint {
				joint.cures = append(joint.cures, c.joint.cures...)
			}
		}
		joint.Members = all
	}
	return standsFor
}

// gather gives a joint finding what its members have.
func (c *Check) gather() *Check {
	c.Dependents = nil
	for _, member := range c.Members {
		c.absorb(member)
		if member.Exposure.Rank() > c.Exposure.Rank() {
			c.Exposure, c.Entry = member.Exposure, member.Entry
		}
	}
	if slices.Contains(c.Tolerated, c.Exposure) || !slices.ContainsFunc(c.Members, func(m *Check) bool { return m.Status == Failing }) {
		c.Status = Warning
	}
	return c
}

// Units returns the checks with each joint finding replaced by its members.
func Units(checks []*Check) (units []*Check) {
	for _, c := range checks {
		if units = append(units, c.Members...); c.Members == nil {
			units = append(units, c)
		}
	}
	return units
}

// Accept marks as known the joint findings whose members all are. Of the others, it says what is new.
func (r *Report) Accept() {
	for _, c := range r.Findings() {
		fresh := slices.DeleteFunc(slices.Clone(c.Members), func(m *Check) bool { return m.Status == Known })
		switch {
		case c.Members == nil || len(fresh) == len(c.Members):
		case len(fresh) == 0:
			c.Status = Known
		default:
			// The change's author is shown the call that is new, or the first of them.
			added := *fresh[0]
			added.Members, added.Dependents, added.Fix = fresh, nil, nil
			for _, member := range fresh {
				added.absorb(member)
			}
			if !c.IsAcross() { // a stack of retries names all of its layers already
				added.Message += fmt.Sprintf("; the edit at %s:%d would mend it too", filepath.Base(c.Place.File), c.Place.Line) + finding.Tail(len(added.Dependents))
			}
			c.Status, c.Members = Known, slices.DeleteFunc(c.Members, (*Check).IsFinding)
			r.Add(&added)
		}
	}
}

// Others returns the calls that depend on a fault, other than the one in its flow.
func (c *Check) Others() (others []Step) {
	for _, step := range c.Dependents {
		if c.Verdict == trace.Fault && len(c.Dependents) > 1 && !slices.ContainsFunc(c.Flow, func(s Step) bool { return s.Place == step.Place }) {
			others = append(others, Step{step.Place, step.Note + " depends on it too"})
		}
	}
	return others
}
