package report

import (
	"errors"
	"slices"
	"strings"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/trace"
)

// merge joins the parts. Those of one program are in dependency order.
func merge(parts []*part, around Surroundings) (*Report, error) {
	r := &Report{Rules: analyzers.Rules()}
	parts, r.TestSupport = withoutTestSupport(parts)
	applyDrivers(parts, around)
	var (
		failures []string
		checks   []*Check
		used     = map[Place]bool{}
		followed = map[string]bool{}
	)
	for _, p := range parts {
		failures = append(failures, p.failures...)
		checks = append(checks, p.checks...)
		r.Entries = append(r.Entries, p.entries...)
		for _, site := range p.waivers {
			used[site] = true
		}
		for _, site := range p.followed {
			followed[site] = true
		}
	}
	if len(failures) > 0 {
		slices.Sort(failures)
		return nil, errors.New(strings.Join(slices.Compact(failures), "\n"))
	}
	for _, p := range parts {
		for site, check := range p.ignores {
			if !used[site] {
				r.Unused = append(r.Unused, check)
			}
		}
	}
	checks, r.Entries = closeGaps(checks, r.Entries, followed)
	answerGaps(checks, r.Entries, answeredDispatches(parts))
	dropIdle(checks, parts)
	kept, answers := distinct(checks)
	r.Add(kept...)
	for _, entry := range r.Entries {
		for _, call := range entry.Calls {
			call.judge(answers)
		}
		entry.Total = total(entry.Calls)
	}
	r.join(parts, around, answers)
	r.Census = takeCensus(parts, r.Entries, followed)
	slices.SortFunc(r.Unused, func(a, b *Check) int { return a.Place.Compare(b.Place) })
	slices.SortStableFunc(r.Entries, func(a, b *Entry) int { return a.Place.Compare(b.Place) })
	expose(r.Entries, r.Checks, parts)
	bringFixes(answers, parts)
	spareStreams(answers, parts)
	r.fold()
	r.dropMoot()
	withdrawFixes(r.Checks, parts)
	return r, nil
}

// closeGaps drops the gaps where a caller supplies what is called, and some package
// that does so has followed the call, or has a gap of its own there.
func closeGaps(checks []*Check, entries []*Entry, followed map[string]bool) ([]*Check, []*Entry) {
	lost := map[string]bool{}
	for _, c := range checks {
		for _, g := range c.gaps {
			lost[g.site] = lost[g.site] || g.dispatches && !g.Supplied && c.Status != Excluded
		}
	}
	open := func(g *Gap) bool { return g == nil || !g.Supplied || !followed[g.site] && !lost[g.site] }
	for _, entry := range entries {
		entry.Calls = slices.DeleteFunc(entry.Calls, func(c *Call) bool { return !open(c.Gap) })
	}
	return slices.DeleteFunc(checks, func(c *Check) bool { return c.gaps != nil && !slices.ContainsFunc(c.gaps, open) }),
		slices.DeleteFunc(entries, func(e *Entry) bool { return len(e.Calls) == 0 })
}

// bringFixes gives the findings that have moved to their causes the fixes that wait there.
func bringFixes(answers map[string]*Check, parts []*part) {
	for _, p := range parts {
		for _, spare := range p.spares {
			if c := answers[spare.cause]; c != nil && c.IsFinding() && c.away != nil && c.Place == spare.Place {
				c.Fix, c.premises = spare.Fix, spare.premises
			}
		}
	}
}

// withdrawFixes takes away the fixes that would harm a caller in another package.
func withdrawFixes(checks []*Check, parts []*part) {
	usages := map[string][]trace.Usage{}
	for _, p := range parts {
		for call, usage := range p.usages {
			usages[call] = append(usages[call], usage)
		}
	}
	for _, c := range checks {
		for _, premise := range c.premises {
			if slices.ContainsFunc(usages[premise.Call], func(u trace.Usage) bool { return u.Refutes(premise) }) {
				c.Fix = nil
			}
		}
	}
}
