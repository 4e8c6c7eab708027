package report

import (
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// A package by itself must take it that its callers' contexts can end. This file drops
// the findings about a lost context once every caller is seen to pass one that cannot.

// A way identifies the paths from a site to the last call of the user's on some path.
type way struct {
	site string
	// function is the same for all the sites in a function, if the context at stake is just what that is given.
	// Its callers then speak for a branch that their own arguments rule out.
	function string
}

// A crossing is a way from one package into a call of another.
type crossing struct {
	from, into way
	live       bool // a context that can end is at stake
}

func newWay(from trace.Site, p trace.Path, given bool, loc *locator) way {
	last := " " + p.LastOwn().Key()
	w := way{site: siteID(loc.prog, from) + last}
	if given {
		w.function = loc.prog.Namespace(from.Pkg) + from.Pkg + " " + from.Func + last
	}
	return w
}

// underGivenContexts returns the calls that lose the context which a declared function is given, and no limit of that function's.
func underGivenContexts(t *trace.Trace) map[*trace.Call]bool {
	calls := map[*trace.Call]bool{}
	for _, entry := range t.Entries {
		for _, call := range entry.Calls {
			if live := call.Live; live != nil && live.Limits == nil && !live.Request && entry.Kind == trace.EntryFunction && entry.Name == call.Path[0].Func {
				calls[call] = true
			}
		}
	}
	return calls
}

func ways(c *finding.Check, loc *locator) (all []way) {
	if c.Rule != "lostdeadline" {
		return nil
	}
	for _, call := range c.Calls {
		if w := newWay(call.Path[0], call.Path, loc.given[call], loc); !slices.Contains(all, w) {
			all = append(all, w)
		}
	}
	return all
}

func crossings(t *trace.Trace, loc *locator) (all []crossing) {
	type key struct {
		from, into, last trace.Site
		live, given      bool
	}
	seen := map[key]bool{}
	for _, call := range t.Calls() {
		live := call.Live != nil || call.Bound.Kind == trace.BoundUnknown
		if call.Live != nil && call.Live.Passed == trace.Fine || call.Path[0].Test {
			continue
		}
		for i, site := range call.Path[1:] {
			k := key{call.Path[0], site, call.Path.LastOwn(), live, loc.given[call]}
			if site.Own && site.Pkg != call.Path[i].Pkg && site.Pkg != t.Pkg && !seen[k] {
				seen[k], all = true, append(all, crossing{newWay(k.from, call.Path, k.given, loc), newWay(site, call.Path, true, loc), live})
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
			into[c.into.site], into[c.into.function] = append(into[c.into.site], c), append(into[c.into.function], c)
		}
	}
	known := map[way]bool{}
	var isLive func(way) bool
	isLive = func(w way) bool {
		if _, ok := known[w]; !ok {
			callers := into[w.site]
			if callers == nil {
				callers = into[w.function]
			}
			known[w] = true // for a way that leads back to itself
			known[w] = callers == nil || slices.ContainsFunc(callers, func(c crossing) bool { return c.live && isLive(c.from) })
		}
		return known[w]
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
