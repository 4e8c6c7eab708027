package report

import (
	"maps"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// A Row is one question of the review checklist.
type Row struct {
	Rule, Question string
	Checked        int // how many places
	// Faults has those that are not waived, whether or not they fail the run.
	Faults, Unknowns, Waived []*Check
	// Obscured is how many more places leave the question open, because what they
	// hide may bear on it. Their checks are another rule's.
	Obscured int
}

// Open returns how many places are not known.
func (row Row) Open() int { return len(row.Unknowns) + row.Obscured }

// An Answer is the outcome of a Row.
type Answer string

// The answers.
const (
	Pass           Answer = "pass"
	Fail           Answer = "fail"
	NotKnown       Answer = "not known"
	NothingToCheck Answer = "nothing to check"
)

// Answer returns the outcome of the row.
func (row Row) Answer() Answer {
	switch {
	case len(row.Faults) > 0:
		return Fail
	case row.Open() > 0:
		return NotKnown
	case row.Checked == 0:
		return NothingToCheck
	}
	return Pass
}

// Checklist returns a row for each rule that asks a question.
func (r *Report) Checklist() []Row { return r.checklist(nil) }

// checklist counts only the checks that counts accepts, or all if it is nil.
func (r *Report) checklist(counts func(*Check) bool) []Row {
	var rows []Row
	for _, rule := range r.Rules {
		if rule.Question == "" {
			continue
		}
		row := Row{Rule: rule.Name, Question: rule.Question}
		failed := r.failed(rule, counts)
		for _, c := range r.Checks {
			if c.Rule != rule.Name || c.Status == Excluded || counts != nil && !counts(c) {
				continue
			}
			row.Checked++
			switch {
			case c.Status == Waived:
				row.Waived = append(row.Waived, c)
			case c.Verdict == trace.Fault:
				row.Faults = append(row.Faults, c)
			case c.Verdict == trace.Unknown:
				row.Unknowns = append(row.Unknowns, c)
			}
		}
		open, waived := r.obscuring(rule, counts, failed)
		row.Obscured, row.Checked = open, row.Checked+open+len(waived)
		row.Waived = append(row.Waived, waived...)
		rows = append(rows, row)
	}
	return rows
}

// failed returns the places of the calls at which a rule finds fault. A fault on one path to
// a place is the rule's answer for that place.
func (r *Report) failed(rule *finding.Rule, counts func(*Check) bool) map[Place]bool {
	failed := map[Place]bool{}
	fails := func(c *Check) bool {
		return c.Rule == rule.Name && c.Verdict == trace.Fault && c.Status != Waived && c.Status != Excluded && (counts == nil || counts(c))
	}
	for _, entry := range r.Entries {
		for _, call := range entry.Calls {
			if slices.ContainsFunc(call.Checks, fails) {
				failed[call.Place] = true
			}
		}
	}
	return failed
}

// dropMoot leaves out the unknowns all of whose calls are at such places, as when a client with no
// timeout may also refresh a token. The fault counts for them.
func (r *Report) dropMoot() {
	failed, moot := map[string]map[Place]bool{}, map[*Check]bool{}
	for _, rule := range r.Rules {
		failed[rule.Name] = r.failed(rule, nil)
	}
	for _, entry := range r.Entries {
		for _, call := range entry.Calls {
			for _, c := range call.Checks {
				if others, seen := moot[c]; c.Verdict == trace.Unknown && c.Status != Waived && (others || !seen) {
					moot[c] = failed[c.Rule][call.Place]
				}
			}
		}
	}
	r.Checks = slices.DeleteFunc(r.Checks, func(c *Check) bool { return moot[c] })
}

// obscuring returns how many places leave a rule's question open although the rule has
// no check for them, and the checks of those that a directive waives for this rule too.
func (r *Report) obscuring(rule *finding.Rule, counts func(*Check) bool, failed map[Place]bool) (open int, waived []*Check) {
	places, excused := map[Place]bool{}, map[*Check]bool{}
	answered := func(c *Check) bool { return c.Rule == rule.Name || c.Status == Excluded && c.Verdict == trace.Unknown }
	doubts := func(c *Check) bool { return c.Verdict == trace.Unknown && counts(c) }
	for _, entry := range r.Entries {
		for _, call := range entry.Calls {
			if call.Reason == Dispatched && rule.Name == "notimeout" {
				continue
			}
			if !call.obscures(rule.Topic) || slices.ContainsFunc(call.Checks, answered) || counts != nil && !slices.ContainsFunc(call.Checks, doubts) {
				continue
			}
			switch i := slices.IndexFunc(call.Checks, func(c *Check) bool { return slices.Contains(c.waivedFor, rule.Name) }); {
			case i < 0:
				places[call.Place] = true
			case !excused[call.Checks[i]]:
				excused[call.Checks[i]], waived = true, append(waived, call.Checks[i])
			}
		}
	}
	maps.DeleteFunc(places, func(p Place, _ bool) bool { return failed[p] })
	return len(places), waived
}

func (c *Call) obscures(topic finding.Topic) bool {
	if c.Gap != nil {
		return c.Reason.HidesCalls() || c.Reason == trace.Unrehearsed && topic == finding.Retries
	}
	return c.Bound == trace.BoundUnknown && topic == finding.Time
}
