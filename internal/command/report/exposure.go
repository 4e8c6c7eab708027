package report

import (
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// An Exposure says who waits for a call.
type Exposure = finding.Exposure

// Exposure returns that of the entry's calls, as far as its kind shows it.
func (e *Entry) Exposure() Exposure { return finding.ExposureOf(e.Kind) }

// expose gives each check the entry that shows best who waits for it, and makes
// a warning of the findings whose exposure the settings tolerate.
func expose(entries []*Entry, checks []*Check, parts []*part) {
	called := map[function]bool{}
	for _, p := range parts {
		for _, f := range p.called {
			called[f] = true
		}
	}
	// Any exported function is an entry, so one whose callers are seen counts only if they say nothing.
	var inner []*Entry
	reached := exposeBehindInterfaces(entries, parts)
	note := func(entry *Entry, outweighs func(call *Call, c *Check) bool) {
		for _, call := range entry.Calls {
			for _, c := range call.Checks {
				if outweighs(call, c) {
					c.Exposure, c.Entry = call.Exposure, entry
				}
			}
		}
	}
	for _, entry := range entries {
		if entry.Kind == trace.EntryFunction && called[function{entry.Package, entry.Name}] && !reached[entry.function] {
			inner = append(inner, entry)
		} else {
			note(entry, func(call *Call, c *Check) bool { return call.Exposure.Rank() > c.Exposure.Rank() })
		}
	}
	for _, entry := range inner {
		note(entry, func(_ *Call, c *Check) bool { return c.Exposure == "" })
	}
	for _, c := range checks {
		if c.Status == Failing && slices.Contains(c.Tolerated, c.Exposure) {
			c.Status = Warning
		}
		for _, layer := range c.Members { // of a stack of retries across services
			layer.Status, layer.Exposure, layer.Entry = c.Status, c.Exposure, c.Entry
		}
	}
}

// exposeBehindInterfaces gives the exposure of a request or a worker to the functions that it
// comes to through an interface which no survey resolves. It returns those functions.
func exposeBehindInterfaces(entries []*Entry, parts []*part) map[string]bool {
	inProgram := linked(parts)
	parts = slices.DeleteFunc(slices.Clone(parts), func(p *part) bool { return p.unit.testing && !inProgram[p.unit.id] })
	graph, reached := callGraph(parts), map[string]bool{}
	var reach func(name string)
	reach = func(name string) {
		if !reached[name] {
			reached[name] = true
			for _, u := range graph[name] {
				reach(u.name)
			}
		}
	}
	for _, exposure := range []Exposure{finding.OnRequest, finding.InWorker} {
		for _, p := range parts {
			for _, method := range p.wiring.exposed[exposure] {
				reach(method)
			}
		}
		for _, entry := range entries {
			for _, call := range entry.Calls {
				if reached[entry.function] && call.Exposure == finding.InAPI {
					call.Exposure = exposure
				}
			}
		}
	}
	return reached
}

type function struct{ pkg, name string }

// calledFrom returns the functions of the user's other packages that a trace passes through.
func calledFrom(t *trace.Trace) (all []function) {
	seen := map[function]bool{}
	for _, call := range t.Calls() {
		for _, site := range call.Path {
			if f := (function{site.Pkg, site.Func}); site.Own && site.Pkg != t.Pkg && !call.Path[0].Test && !seen[f] {
				seen[f], all = true, append(all, f)
			}
		}
	}
	return all
}
