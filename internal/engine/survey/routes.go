package survey

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/trace"
)

// writeRoutes adds what a root serves to the trace. It also describes the operations that
// only other packages make: no rule asks for those, but a request passes them as wired here.
func (w *writer) writeRoutes(root *effects.Root, d *describer) {
	routes := root.Routes()
	w.out.Routes, w.out.Drains = append(w.out.Routes, routes...), append(w.out.Drains, root.Drains...)
	w.out.ReadsKey = w.out.ReadsKey || root.Signs&trace.KeyRead != 0
	if !w.ledger.in.Main && len(routes) == 0 {
		return
	}
	for _, o := range root.Operations {
		if lastIn(w.out.Pkg, o).Func != nil || inBackground(o) || o.Unseen == trace.Unresolved {
			continue
		}
		if entry := entryAround(o.Scope); entry.Kind == trace.EntryHandler || o.Protocol == trace.HTTP || o.Protocol == trace.GRPC {
			if len(entry.Wired) == 0 {
				w.wired = append(w.wired, entry)
			}
			entry.Wired = append(entry.Wired, d.describe(o, holdersOf(o)))
		}
	}
	for _, o := range root.Gaps {
		if !inBackground(o) {
			entryAround(o.Scope).Incomplete = true
		}
	}
}

// finishRoutes lists the entries that only have calls of other packages, and gives each
// method of a service its entry.
func (w *writer) finishRoutes() {
	w.out.Wired = slices.DeleteFunc(w.wired, func(e *trace.Entry) bool { return len(e.Calls)+len(e.Gaps) > 0 })
	handlers := map[string]*trace.Entry{}
	for _, entry := range slices.Concat(w.out.Entries, w.out.Wired) {
		if entry.Kind == trace.EntryHandler && handlers[entry.Site.Key()] == nil {
			handlers[entry.Site.Key()] = entry
		}
	}
	for _, route := range w.out.Routes {
		if route.Entry == nil {
			route.Entry = handlers[route.Site.Key()]
		}
	}
}
