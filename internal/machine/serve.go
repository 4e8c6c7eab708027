package machine

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

// Serve notes a server, and runs serve as its handling of one request.
func (c *Call) Serve(server Value, readLimit model.Verdict, serve func()) {
	m := c.m
	if !m.surveying() {
		return
	}
	path := m.frame.path(m.frame.at)
	if readLimit != "" {
		m.trace.Servers = append(m.trace.Servers, &model.Server{Op: model.ShortName(c.Name), Path: path, Built: c.Site(server), ReadLimit: readLimit})
	}
	site := path.LastOwn()
	c.handle(&scope{kind: entryScope, entry: &model.Entry{Kind: model.EntryHandler, Name: "server in " + site.Func, Site: site}}, serve)
}

// Route runs serve as the handling of a request for one route of a router.
func (c *Call) Route(pattern string, at model.Site, serve func()) {
	if c.m.surveying() && c.m.frame.depth < maxDepth/2 && c.firstServing(mix(hash(at.Key()), hash(pattern))) {
		name := cmp.Or(pattern, "route in "+at.Func)
		c.handle(&scope{kind: routeScope, entry: &model.Entry{Kind: model.EntryHandler, Name: name, Site: at}}, serve)
	}
}

// firstServing reports whether a route is new, or is served under other limits.
// A service often starts one router in several ways, with TLS and without.
func (c *Call) firstServing(route id) bool {
	m := c.m
	var limits []*limit
	if request := c.ArgOf(ir.Request); request != nil {
		l := m.lineageOf(m.requestContext(request), 0)
		route, limits = mix(route, id(l.origin)<<8|id(l.vague)), slices.Clone(l.limits)
	}
	for s := m.scope; s != nil && s.kind != entryScope; s = s.parent {
		if s.limit != nil {
			limits = append(limits, s.limit)
		} else if s.kind == routeScope {
			route = mix(route, hash(s.entry.Name))
		}
	}
	for _, l := range limits {
		route = mix(route, mix(hash(string(l.Kind)), id(l.Length)))
	}
	first := !m.served[route]
	m.served[route] = true
	return first
}

func (c *Call) handle(s *scope, serve func()) {
	m := c.m
	m.events++
	before := m.depart()
	m.inside(s, func() {
		if s.kind == entryScope {
			m.state = state{}
		}
		m.withSteps(entrySteps, serve)
	})
	m.resume(before)
}

// RequestContext returns the context that a server gives to a request.
func (c *Call) RequestContext() Value {
	ctx := c.m.newContext(nil)
	ctx.origin = served
	return ctx
}

// WithinWriteTimeout runs f under the WriteTimeout in a field of server.
func (c *Call) WithinWriteTimeout(server Value, field string, f func()) {
	d := c.Get(server, field)
	if !c.IsSet(d) {
		f()
		return
	}
	c.m.inside(&scope{kind: limitScope, limit: c.m.newLimit(model.LimitWrite, d, c.m.setAt(server, field))}, f)
}

// LiftWriteTimeout notes that a handler sets its own write deadline.
func (c *Call) LiftWriteTimeout() { c.m.lifted = true }

// MiddlewareLimit returns a function that gives a request's context a deadline of
// d, which is shown as set by this call.
func (c *Call) MiddlewareLimit(d Value) func(parent Value) Value {
	at := c.m.frame.here()
	return func(parent Value) Value {
		ctx := c.m.newContext(parent)
		ctx.limit = c.m.newLimit(model.LimitMiddleware, d, at)
		return ctx
	}
}
