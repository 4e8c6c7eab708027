package effects

import (
	"go/token"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// This file has what joins one program to another: where an operation goes, and what a server serves.

// A Peer is where an operation goes.
type Peer struct {
	RPC     string // see trace.Destination
	Address *abs.Spelling
}

// Destination returns what the trace says of the operation's peer.
func (o *Operation) Destination() trace.Destination {
	return trace.Destination{RPC: o.peer.RPC, Addresses: o.peer.Address.Addresses(), Method: o.Method, Key: o.key}
}

func (o *Operation) address(op *Op) {
	if op.Peer != nil {
		o.peer = op.Peer()
	}
	switch r := op.HTTP; {
	case r == nil:
	case r.Key != nil:
		o.key = trace.KeyStable
	case !r.KeyUnknown:
		o.key = trace.KeyMissing
	}
}

// Pure returns results that depend on nothing but the function and its arguments.
func (c *Call) Pure() abs.Value {
	m := c.w.M
	id, marks := m.Heap.Fingerprint(c.Args...)
	return m.UnknownResults(c.Out, abs.Mix(abs.Hash(c.Name), id), marks, c.Args)
}

// Spelt returns v, or the results v, with a spelling for the first.
func (x Values) Spelt(v abs.Value, s *abs.Spelling) abs.Value {
	if results, ok := v.(abs.Tuple); ok {
		return slices.Concat(abs.Tuple{x.Spelt(results[0], s)}, results[1:])
	}
	return x.w.M.Heap.Spell(v, s)
}

// incomingText tags the context that a server gives to the handler of an RPC.
const incomingText = "incoming"

// Incoming returns the context of an RPC's handler, which has the deadline that its caller sends.
func (x Contexts) Incoming() abs.Value {
	ctx := x.w.M.Heap.NewUnknown(ir.Context, abs.Opaque)
	ctx.Text = incomingText
	return ctx
}

// Sent returns the context of an HTTP request to which an RPC's server adds the deadline that its caller sends.
func (x Contexts) Sent(request abs.Value) abs.Value {
	ctx := x.w.newContext(request)
	ctx.client = x.Incoming()
	return ctx
}

func isIncoming(v abs.Value) bool {
	u, ok := v.(*abs.Unknown)
	return ok && u.Text == incomingText
}

// IsIncoming reports whether the context is that of an RPC's handler, and keeps its deadline.
func (l *Lineage) IsIncoming() bool { return l.sent || isIncoming(l.Root) && !l.Detached }

// Tie returns what the request that a handler serves has to do with the end of the context.
func (l *Lineage) Tie() trace.Tie {
	switch {
	case l.Detached || !l.IsIncoming() && l.Origin != trace.Served:
		return trace.Untied
	case l.obscured:
		return trace.Tied
	}
	return trace.OnlyTied
}

// A Pattern is the requests that a router gives to one route. See trace.Route.
type Pattern struct {
	Name    string // as the user wrote it
	RPC     string
	Methods []string
	Path    string
	// Within reports that it gets some of the requests of the route around it, whose path does not tell which.
	Within bool
}

// listenAddress returns where the server that c starts listens: at its Addr, or else at the call's first string.
func listenAddress(c *Call, server abs.Value) *abs.Spelling {
	if addr := c.Get(server, "Addr"); abs.IsSet(addr) && c.Seen(server) {
		return abs.SpellingOf(addr)
	} else if addr := c.ArgOf(ir.String); addr != nil {
		return abs.SpellingOf(addr)
	} else if addrs := c.ArgOf(ir.Slice); addrs != nil && len(c.Elements(addrs)) == 1 {
		return abs.SpellingOf(c.Elements(addrs)[0])
	}
	return nil
}

// publish notes that the route in s is served.
func (w *World) publish(s *Scope, p Pattern) {
	route := &trace.Route{RPC: p.RPC, Methods: p.Methods, Path: p.Path, Site: s.Entry.Site, Entry: s.Entry, Unseen: s.Kind == EntryScope}
	if outer := w.scope.handler(); outer != nil && outer.route != nil && s.Kind == RouteScope {
		mount := outer.route
		w.Root.mounts[mount], route.Listen = true, mount.Listen
		if route.Methods == nil {
			route.Methods = mount.Methods
		}
		// One that lacks the prefix of its subtree is only reached if that is taken off.
		prefix, subtree := strings.CutSuffix(mount.Path, trace.Rest)
		if p.Within {
			route.Path = mount.Path
		} else if route.Path != "" && (!subtree || !strings.HasPrefix(route.Path+"/", prefix)) {
			route.Path = strings.TrimSuffix(prefix, "/") + route.Path
		}
	}
	s.route, w.Root.routes = route, append(w.Root.routes, route)
}

// Routes returns those that the root serves, but for the ones that only lead to others.
// A server with no router is one route, if its handler is seen and no third party picks it.
func (r *Root) Routes() []*trace.Route {
	for _, o := range r.Operations {
		if s := o.Scope.handler(); s != nil && s.Kind == EntryScope && s.route != nil {
			s.route.Unseen = false
			for f, _ := o.LastOwn(); f != nil && f.Depth > s.Frame.Depth; f = f.Caller {
				r.mounts[s.route] = r.mounts[s.route] || !f.Own()
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(r.routes), func(route *trace.Route) bool { return r.mounts[route] || route.Unseen && route.RPC == "" })
}

// Dispatches notes that the current function serves an RPC, if it has a request to answer.
func (x Servers) Dispatches(rpc string) {
	w, m := x.w, x.w.M
	if s := w.scope.handler(); s != nil && rpc != "" && m.Surveying() && m.Frame.Func.Params.Has(ir.Request) {
		m.Depends(0)
		w.Root.mounts[s.route] = true
		route := &trace.Route{RPC: rpc, Site: s.Entry.Site, Entry: s.Entry, Within: m.Frame.Func.Site}
		if s.route != nil {
			route.Listen = s.route.Listen
		}
		w.Root.routes = append(w.Root.routes, route)
	}
}

// Register is like HandOver for an object whose methods are those of a service, "package.Service".
func (x Servers) Register(service string, v, ctx abs.Value) {
	w, m := x.w, x.w.M
	if w.handOver(v, ctx); !m.Surveying() || service == "" {
		return
	}
	m.Depends(0)
	site := m.Frame.Path(m.Frame.At).LastOwn()
	others := &trace.Route{RPC: "/" + service + "/", Site: site}
	for _, alt := range abs.Alternatives(v) {
		typ, _ := abs.DynamicType(alt)
		others.Unseen = others.Unseen || w.hidesHandlers(typ)
		for _, fn := range w.Methods(typ) {
			w.Root.routes = append(w.Root.routes, &trace.Route{RPC: others.RPC + ir.BaseName(fn.Name), Site: fn.Site})
		}
	}
	w.Root.routes = append(w.Root.routes, others)
}

// hidesHandlers reports whether a type may have methods that make calls, besides its Methods.
func (w *World) hidesHandlers(typ string) bool {
	table := w.M.Program.Type(strings.TrimPrefix(typ, "*"))
	return table == nil || slices.ContainsFunc(table.Embeds, func(e ir.Embed) bool { return e.Interface || w.Methods(e.Type) != nil }) ||
		slices.ContainsFunc(table.Methods, func(method ir.Method) bool {
			fn := w.M.Program.Header(table.Name + "." + method.Name)
			return fn != nil && fn.Active() && token.IsExported(method.Name) &&
				!slices.ContainsFunc(w.Methods(typ), func(handler *ir.Func) bool { return handler.Name == fn.Name })
		})
}

// ReadsKey notes that the code looks for an idempotency key in a request.
func (x Servers) ReadsKey() { x.w.M.Signs |= trace.KeyRead }

// Drain notes that a server waits for its requests in flight until ctx ends.
func (x Servers) Drain(ctx abs.Value) {
	if w := x.w; w.M.Surveying() {
		w.M.Depends(0)
		if limit := trace.Shortest(Publish(w.lineageOf(ctx).Limits)); limit != nil {
			w.Root.Drains = append(w.Root.Drains, limit)
		}
	}
}
