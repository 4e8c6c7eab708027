package report

import (
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// A package by itself must take it that its callers' contexts can end. This file drops
// the findings about a lost context once every caller is seen to pass one that cannot.

// A crossing is a way from one package into a call of another.
type crossing struct {
	from, into string // see way
	live       bool   // a context that can end is at stake
}

// way identifies the paths from a site to the last call of the user's on p.
func way(from trace.Site, p trace.Path, loc *locator) string {
	return siteID(loc.prog, from) + " " + p.LastOwn().Key()
}

func ways(c *finding.Check, loc *locator) (all []string) {
	if c.Rule != "lostdeadline" {
		return nil
	}
	for _, call := range c.Calls {
		all = append(all, way(call.Path[0], call.Path, loc))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func crossings(t *trace.Trace, loc *locator) (all []crossing) {
	type key struct {
		from, into, last trace.Site
		live             bool
	}
	seen := map[key]bool{}
	for _, call := range t.Calls() {
		live := call.Live != nil || call.Bound.Kind == trace.BoundUnknown
		if call.Live != nil && call.Live.Passed == trace.Fine || call.Path[0].Test {
			continue
		}
		for i, site := range call.Path[1:] {
			k := key{call.Path[0], site, call.Path.LastOwn(), live}
			if site.Own && site.Pkg != call.Path[i].Pkg && site.Pkg != t.Pkg && !seen[k] {
				seen[k], all = true, append(all, crossing{way(k.from, call.Path, loc), way(site, call.Path, loc), live})
			}
		}
	}
	return all
}

// dropIdle makes fine the checks of lost contexts that no caller can end.
func dropIdle(checks []*Check, parts []*part) {
	into := map[string][]crossing{}
	for _, p := range parts {
		for _, c := range p.crossings {
			into[c.into] = append(into[c.into], c)
		}
	}
	known := map[string]bool{}
	var isLive func(way string) bool
	isLive = func(way string) bool {
		if _, ok := known[way]; !ok {
			known[way] = true // for a way that leads back to itself
			known[way] = into[way] == nil || slices.ContainsFunc(into[way], func(c crossing) bool { return c.live && isLive(c.from) })
		}
		return known[way]
	}
	live := map[string]bool{}
	for _, c := range checks {
		live[c.cause] = live[c.cause] || slices.ContainsFunc(c.ways, isLive)
	}
	for _, c := range checks {
		if c.ways != nil && !live[c.cause] {
			c.Verdict, c.Status, c.Kind, c.Message, c.Fix = trace.Fine, Silent, "", "", nil
		}
	}
}
