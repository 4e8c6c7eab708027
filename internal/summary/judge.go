package summary

import (
	"cmp"
	"hash/fnv"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// A Decision records that a package has answered a check, so that its importers
// do not report the same cause again.
type Decision struct {
	Check  uint64 // a hash of the rule and the key
	Weight Weight
}

// A Weight orders the answers for one cause. The heaviest stands.
type Weight uint8

const (
	fine Weight = iota + 1
	waived
	unknown
	strictFault
	fault
	settled
)

func checkID(rule, key string) uint64 {
	h := fnv.New64a()
	_, _ = h.Write([]byte(rule + " " + key)) // a hash never fails
	return h.Sum64()
}

func weigh(c *finding.Check, rule *finding.Rule) Weight {
	switch {
	case c.Settled:
		return settled
	case c.Verdict == trace.Fine:
		return fine
	case c.Waiver != nil:
		return waived
	case c.Verdict == trace.Unknown:
		return unknown
	case slices.ContainsFunc(rule.Kinds, func(k finding.Kind) bool { return k.Name == c.Kind && k.Strict }):
		return strictFault
	}
	return fault
}

// judge puts every rule's question to a trace, and keeps one answer for each cause.
// It also returns those that importers should know of.
func (p *analysed) judge(t *trace.Trace) (all []finding.Check, decisions []Decision) {
	decided := map[uint64]Weight{}
	ignores := slices.Clone(p.result.Ignores)
	for _, carried := range p.imports.packages {
		ignores = append(ignores, carried.Ignores...)
		for _, d := range carried.Decided {
			decided[d.Check] = max(decided[d.Check], d.Weight)
		}
	}
	slices.SortFunc(ignores, func(a, b finding.Ignore) int { return compareSites(a.Site, b.Site) })

	exposures := finding.Expose(t)
	for _, rule := range p.options.Rules {
		checks := slices.DeleteFunc(rule.Judge(t), func(c finding.Check) bool { return !c.Place.Pos(t.Pkg).IsValid() })
		for i := range checks {
			c := &checks[i]
			c.Rule, c.Pos = rule.Name, c.Place.Pos(t.Pkg)
			c.Waiver = waiver(c, ignores)
		}
		decide := func(c *finding.Check) {
			weight := weigh(c, rule)
			c.Inherited = decided[checkID(rule.Name, c.Key)] >= weight || decided[checkID(c.YieldsTo.Rule, c.YieldsTo.Key)] >= fault
			if !c.Place.Test && !c.Inherited {
				decisions = append(decisions, Decision{checkID(rule.Name, c.Key), weight})
			}
		}
		checks = heaviest(checks, rule, func(c *finding.Check) string { return c.Key })
		for i := range checks {
			decide(&checks[i])
		}
		checks = slices.DeleteFunc(checks, func(c finding.Check) bool { return c.Ceded })
		checks = heaviest(checks, rule, func(c *finding.Check) string {
			if c.Verdict == trace.Fine || c.Waiver != nil || c.Inherited || c.Joint != nil && c.Joint.Always {
				return c.Key
			}
			return c.Home().Key() + c.Message
		})
		checks = join(shareLines(join(checks)))
		for i := range checks {
			c := &checks[i]
			if expose(c, exposures); c.Members != nil {
				c.Rule, c.Pos = rule.Name, c.Place.Pos(t.Pkg)
				decide(c)
			}
		}
		slices.SortStableFunc(checks, func(a, b finding.Check) int {
			return cmp.Or(compareSites(a.Place, b.Place), cmp.Compare(a.Message, b.Message))
		})
		all = append(all, checks...)
	}
	slices.SortFunc(decisions, func(a, b Decision) int { return cmp.Compare(a.Check, b.Check) })
	return all, decisions
}

// join puts one finding in the place of the faults that one edit cures.
func join(checks []finding.Check) (joined []finding.Check) {
	joins := func(c *finding.Check) bool { return c.Joint != nil && c.Verdict == trace.Fault && c.Waiver == nil }
	members := map[string][]finding.Check{}
	for _, c := range checks {
		if joins(&c) {
			members[c.Joint.Key] = append(members[c.Joint.Key], c)
		}
	}
	for _, c := range checks {
		switch {
		case !joins(&c) || len(members[c.Joint.Key]) == 1 && !c.Joint.Always:
			joined = append(joined, c)
		case members[c.Joint.Key] != nil:
			joint := *c.Joint
			joint.Members, joint.Calls, members[joint.Key] = members[joint.Key], nil, nil
			for _, member := range joint.Members {
				joint.Calls, joint.Cures = append(joint.Calls, member.Calls...), slices.Concat(joint.Cures, member.Joint.Cures)
			}
			joined = append(joined, joint)
		}
	}
	return joined
}

// shareLines gives a Joint to the faults of calls that stand at one place, as when
// either of two connections can reach a read.
func shareLines(checks []finding.Check) []finding.Check {
	first := map[trace.Site]*finding.Check{}
	for i := range checks {
		c := &checks[i]
		if c.Verdict != trace.Fault || c.Waiver != nil || c.Inherited || c.Members != nil || c.Rule != "notimeout" || c.Subject.Call == nil {
			continue
		}
		if other := first[c.Home()]; other == nil {
			first[c.Home()] = c
		} else {
			joint := *other
			joint.Key, joint.Joint, joint.Cures = "line "+c.Home().Key(), nil, slices.Concat(other.Cures, c.Cures)
			other.Joint, c.Joint = &joint, &joint
		}
	}
	return checks
}

func expose(c *finding.Check, exposures map[*trace.Call]finding.Exposure) {
	if c.Subject.Server != nil {
		c.Exposure = finding.OnRequest
	}
	for _, call := range c.Calls {
		if exposures[call].Rank() > c.Exposure.Rank() {
			c.Exposure = exposures[call]
		}
	}
}

// heaviest keeps one check for each key, with the calls of those that agree with it.
func heaviest(checks []finding.Check, rule *finding.Rule, key func(*finding.Check) string) (kept []finding.Check) {
	index := map[string]int{}
	for _, c := range checks {
		i, seen := index[key(&c)]
		if !seen {
			index[key(&c)], kept = len(kept), append(kept, c)
			continue
		}
		switch w := cmp.Compare(weigh(&c, rule), weigh(&kept[i], rule)); {
		case w > 0 && kept[i].Verdict == c.Verdict:
			c.Calls, c.Gaps = append(c.Calls, kept[i].Calls...), append(c.Gaps, kept[i].Gaps...)
			c.Cures = append(c.Cures, kept[i].Cures...)
			kept[i] = c
		case w > 0:
			kept[i] = c
		case kept[i].Verdict == c.Verdict:
			kept[i].Calls, kept[i].Gaps = append(kept[i].Calls, c.Calls...), append(kept[i].Gaps, c.Gaps...)
			kept[i].Cures = append(kept[i].Cures, c.Cures...)
		}
	}
	return kept
}

func compareSites(a, b trace.Site) int {
	return cmp.Or(cmp.Compare(a.Pkg, b.Pkg), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}

// waiver returns the directive that covers a check: where it is shown, at its cause, or
// on the way from its entry to its call.
func waiver(c *finding.Check, ignores []finding.Ignore) *finding.Ignore {
	if c.Verdict == trace.Fine || len(ignores) == 0 {
		return nil
	}
	ends, way := []trace.Site{c.Place, c.Cause}, []trace.Site(nil)
	if c.Joint != nil {
		ends = append(ends, c.Joint.Cause)
		if bound := c.Calls[0].Bound; bound.Served && c.Joint.Cause != c.Calls[0].Channel && c.Joint.Cause != c.Calls[0].Obtained {
			ends = append(ends, bound.Context) // where the first release reported it
		}
	}
	for _, call := range c.Calls {
		ends, way = append(ends, call.Path.LastOwn(), call.Reached), append(way, call.Path[call.Start:]...)
	}
	for _, step := range c.Flow {
		// A directive on the line that starts a server is about the server.
		if !slices.ContainsFunc(c.Calls, func(call *trace.Call) bool { return slices.Contains(call.Path[:call.Start], step.Site) }) {
			way = append(way, step.Site)
		}
	}
	for n, site := range slices.Concat(ends, way) {
		for i := range ignores {
			// Everything passes through main.go, so a whole file covers only what is its own.
			if ignores[i].Covers(c, site) && (n < len(ends) || !ignores[i].File) {
				return &ignores[i]
			}
		}
	}
	return nil
}
