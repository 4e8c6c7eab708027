package effects

import (
	"cmp"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Servers runs handlers as servers and routers do.
type Servers struct{ w *World }

// Serve notes the server that c starts, and runs serve as its handling of one request.
func (x Servers) Serve(c *Call, server abs.Value, readLimit trace.Verdict, serve func()) {
	x.ServeOther(c, server, "", readLimit, serve)
}

// ServeOther is Serve for a server that is not net/http's. See trace.Server for setting.
func (x Servers) ServeOther(c *Call, server abs.Value, setting string, readLimit trace.Verdict, serve func()) {
	w, m := x.w, x.w.M
	if !m.Surveying() || w.repeatsItself() {
		return
	}
	path := m.Frame.Path(m.Frame.At)
	if readLimit != "" {
		w.Root.Servers = append(w.Root.Servers, &trace.Server{
			Op: trace.ShortName(c.Name), Path: path, Built: builtAt(c, server), ReadLimit: readLimit, Setting: setting,
			Supplied: readLimit == trace.Unknown && vagueness(m.Heap, server) == trace.CallersOrigin,
		})
	}
	site := path.LastOwn()
	s := &Scope{Kind: EntryScope, Entry: &trace.Entry{Kind: trace.EntryHandler, Name: "server in " + site.Func, Site: site}}
	w.publish(s, Pattern{Path: "/" + trace.Rest})
	s.route.Listen = listenAddress(c, server).Addresses()
	if x.handle(s, serve); readLimit != "" {
		m.EndContext() // it has really served, so what follows is clean-up
		w.noteStop()
		w.prompt()
	}
}

// builtAt returns where a server was made. One that is a field of another struct is made with that.
func builtAt(c *Call, server abs.Value) trace.Site {
	site := c.Site(server)
	if cell, ok := abs.Concrete(server).(*abs.Cell); ok && !site.IsValid() && cell.Parent() != nil {
		return builtAt(c, cell.Parent())
	}
	return site
}

// Route runs serve as the handling of the request that c gets, for one route of a
// router. The route is an object that was made where it was added.
func (x Servers) Route(c *Call, route abs.Value, pattern Pattern, serve func()) {
	x.route(c, route.Identity(), c.Site(route), pattern, serve)
}

func (x Servers) route(c *Call, id abs.ID, at trace.Site, pattern Pattern, serve func()) {
	if m := x.w.M; m.Surveying() {
		if m.Depends(0); x.isNew(id, c.ArgOf(ir.Request)) {
			s := &Scope{Kind: RouteScope, Entry: &trace.Entry{Kind: trace.EntryHandler, Name: cmp.Or(pattern.Name, "route in "+at.Func), Site: at}}
			x.w.publish(s, pattern)
			x.handle(s, serve)
		}
	}
}

// isNew reports whether a route has not been served yet under the same limits.
// A service often starts one router in several ways, with TLS and without.
func (x Servers) isNew(route abs.ID, request abs.Value) bool {
	w := x.w
	limit := func(l *Limit) { route = abs.Mix(route, abs.Mix(abs.Hash(string(l.Kind)), abs.ID(l.Length))) }
	if request != nil {
		l := w.lineageOf(requestContext(w.M.Heap, request))
		route = abs.Mix(route, abs.ID(l.Origin)<<8|abs.ID(l.Vague))
		for _, l := range l.Limits {
			limit(l)
		}
	}
	// A router that is mounted in itself comes by the same route again.
	var last *trace.Entry
	for s := w.scope; s != nil && s.Kind != EntryScope; s = s.Parent {
		if s.Limit != nil {
			limit(s.Limit)
		} else if s.Kind == RouteScope && last == nil {
			route, last = abs.Mix(route, abs.Hash(s.Entry.Name)), s.Entry
		}
	}
	served := w.Root.served[route]
	w.Root.served[route] = true
	return !served
}

func (x Servers) handle(s *Scope, serve func()) {
	w, m := x.w, x.w.M
	m.Depends(0)
	before := m.Depart()
	w.runEntry(s, func() {
		if s.Kind == EntryScope {
			m.Path = w.newPath()
		}
		w.noteStatuses(s.Entry, func() { m.Fuel.Own(caps.Entry, serve) })
	})
	m.Resume(before)
}

// WithinWriteTimeout runs f under the WriteTimeout in a field of server.
func (x Servers) WithinWriteTimeout(server abs.Value, field string, f func()) {
	w := x.w
	if d := get(w.M.Heap, server, field); abs.IsSet(d) {
		w.inside(&Scope{Kind: limitScope, Limit: w.newLimit(trace.LimitWrite, d, w.setAt(server, field))}, f)
	} else {
		f()
	}
}

// LiftWriteTimeout notes that a handler sets its own write deadline.
func (x Servers) LiftWriteTimeout() {
	x.w.M.Heap.Footprint.Touch(seesOperation)
	x.w.edit().Lifted = true
	x.w.M.Signs |= trace.Lifts
}

// Flush notes that a handler sends its client what it has written so far.
func (x Servers) Flush() {
	if loop := x.w.scope.Nearest(LoopScope); loop != nil && loop.relays != nil && x.w.M.Surveying() {
		x.w.M.Depends(loop.relays.Born)
		loop.relays.Flushed = true
	}
}

// HandOver notes that the library will call v or its methods, with ctx, to answer requests.
func (x Servers) HandOver(v, ctx abs.Value) { x.w.handOver(v, ctx) }
