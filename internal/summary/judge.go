package summary

import (
	"cmp"
	"hash/fnv"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/lower"
	"github.com/resilint/resilint/internal/model"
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
	case c.Verdict == model.Fine:
		return fine
	case c.Waiver != nil:
		return waived
	case c.Verdict == model.Unknown:
		return unknown
	case slices.ContainsFunc(rule.Kinds, func(k finding.Kind) bool { return k.Name == c.Kind && k.Strict }):
		return strictFault
	}
	return fault
}

// judge puts every rule's question to a trace, and keeps one answer for each cause.
// It also returns those that importers should know of.
func (p *analysed) judge(trace *model.Trace) (all []finding.Check, decisions []Decision) {
	decided := map[uint64]Weight{}
	ignores := slices.Clone(p.result.Ignores)
	for _, carried := range p.imports.packages {
		ignores = append(ignores, carried.Ignores...)
		for _, d := range carried.Decided {
			decided[d.Check] = max(decided[d.Check], d.Weight)
		}
	}
	slices.SortFunc(ignores, func(a, b finding.Ignore) int { return compareSites(a.Site, b.Site) })

	for _, rule := range p.options.Rules {
		var checks []finding.Check
		byKey := map[string]int{}
		for _, c := range rule.Judge(trace) {
			if c.Rule, c.Pos = rule.Name, c.Place.Pos(trace.Pkg); !c.Pos.IsValid() {
				continue
			}
			c.Waiver = waiver(&c, ignores)
			i, seen := byKey[c.Key]
			if !seen {
				byKey[c.Key], checks = len(checks), append(checks, c)
				continue
			}
			kept := &checks[i]
			switch w := cmp.Compare(weigh(&c, rule), weigh(kept, rule)); {
			case w > 0:
				*kept = c
			case w == 0:
				kept.Calls = append(kept.Calls, c.Calls...)
			}
		}
		for i := range checks {
			c := &checks[i]
			weight := weigh(c, rule)
			c.Inherited = decided[checkID(rule.Name, c.Key)] >= weight || decided[checkID(c.YieldsTo, c.Key)] == fault
			if !lower.IsTestFile(c.Place.File) && !c.Inherited {
				decisions = append(decisions, Decision{checkID(rule.Name, c.Key), weight})
			}
		}
		slices.SortStableFunc(checks, func(a, b finding.Check) int {
			return cmp.Or(compareSites(a.Place, b.Place), cmp.Compare(a.Message, b.Message))
		})
		all = append(all, slices.CompactFunc(checks, func(a, b finding.Check) bool {
			return a.Message != "" && a.Place == b.Place && a.Message == b.Message && a.Inherited == b.Inherited
		})...)
	}
	slices.SortFunc(decisions, func(a, b Decision) int { return cmp.Compare(a.Check, b.Check) })
	return all, decisions
}

func compareSites(a, b model.Site) int {
	return cmp.Or(cmp.Compare(a.Pkg, b.Pkg), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
}

// waiver returns the directive that covers a check where it is shown, at its
// cause, or at its network call.
func waiver(c *finding.Check, ignores []finding.Ignore) *finding.Ignore {
	if c.Verdict == model.Fine {
		return nil
	}
	sites := []model.Site{c.Place, c.Cause}
	for _, call := range c.Calls {
		sites = append(sites, call.Path.LastOwn())
	}
	for _, site := range sites {
		for i := range ignores {
			if ignores[i].Covers(c, site) {
				return &ignores[i]
			}
		}
	}
	return nil
}
