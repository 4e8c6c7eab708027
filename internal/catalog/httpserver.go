package catalog

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const (
	serverType  = "net/http:Server"
	muxType     = "net/http:ServeMux"
	routesField = "<routes>"
)

var httpServerRows = rows{
	"ListenAndServe ListenAndServeTLS Serve ServeTLS": talks(func(c *call) value {
		handler := c.ArgOf(ir.Handler)
		c.Servers.Serve(c, abs.Zero, trace.Fault, func() { serveRequest(c, orDefaultMux(c, handler), c.Contexts.Served()) })
		return nil
	}),
	"Server.ListenAndServe Server.ListenAndServeTLS Server.Serve Server.ServeTLS": talks(func(c *call) value {
		c.Each(c.Arg(0), func(server value) value {
			runServer(c, server, readLimit(c, server), c.Contexts.Served())
			return nil
		})
		return nil
	}),
	"Server.Shutdown": builds(func(c *call) value {
		c.Servers.Drain(c.Arg(1))
		return nil
	}),
	"NewServeMux": builds(func(c *call) value { return c.New(muxType) }),
	"ServeMux.Handle ServeMux.HandleFunc": builds(func(c *call) value {
		addRoute(c, c.Arg(0), patternOf(c.Arg(1)), c.Arg(2))
		return nil
	}),
	"Handle HandleFunc": builds(func(c *call) value {
		addRoute(c, c.Global("net/http:DefaultServeMux"), patternOf(c.Arg(0)), c.Arg(1))
		return nil
	}),
	"ServeMux.Handler": builds(func(c *call) value { return abs.Box("*"+muxType, c.Arg(0)) }), // any of its routes
	"ServeMux.ServeHTTP": acts(func(c *call) value {
		serveRoutes(c, c.Arg(0), func(handler value) { serveHTTP(c, handler, c.Arg(1), c.Arg(2)) })
		return nil
	}),
	"Handler.ServeHTTP": acts(func(c *call) value {
		if abs.IsFunc(c.Arg(0)) {
			c.Apply(c.Arg(0), "Iq:", c.Arg(1), c.Arg(2))
		}
		return nil
	}),
	"HandlerFunc.ServeHTTP": acts(func(c *call) value {
		c.Each(c.Arg(0), func(handler value) value {
			// Middleware that only measures has returned the very handler that it was given, of whatever type.
			if _, passed := handler.(*abs.Boxed); passed {
				serveHTTP(c, handler, c.Arg(1), c.Arg(2))
			} else if abs.IsFunc(handler) {
				c.Apply(handler, "Iq:", c.Arg(1), c.Arg(2))
			}
			return nil
		})
		return nil
	}),
	"TimeoutHandler": builds(func(c *call) value { return limitHandler(c, c.Arg(0), c.Arg(1)) }),
	"StripPrefix CrossOriginProtection.Handler": builds(passes(1)),
	"MaxBytesHandler AllowQuerySemicolons":      builds(passes(0)),
	"Hijacker.Hijack ResponseController.Hijack": talks(func(c *call) value {
		conn := c.New(connType)
		return abs.Results(conn, c.NewWith(wrapperType, fields{innerField: conn}))
	}),
	"ResponseController.SetWriteDeadline": builds(func(c *call) value {
		c.Servers.LiftWriteTimeout()
		return nil
	}),
	"Error ResponseWriter.WriteHeader": computes(func(c *call) value {
		c.Servers.WriteStatus(c.Last())
		return nil
	}),
	"Flusher.Flush ResponseController.Flush": builds(func(c *call) value {
		c.Servers.Flush()
		return nil
	}),
	"NotFound Redirect SetCookie ResponseWriter.Write": inert,
}

// Overlooks leaves out what middleware does as an answer is written, such as saving a session.
// It does that after the handler too, and each write of the user's would count as a call.
func (*Catalog) Overlooks(has func(method string) bool) []string {
	if has("WriteHeader") && has("Header") && has("Write") {
		return []string{"WriteHeader", "Write"}
	}
	return nil
}

func orDefaultMux(c *call, handler value) value {
	if handler == nil || handler == abs.Zero {
		return c.Global("net/http:DefaultServeMux")
	}
	return handler
}

func readLimit(c *call, server value) trace.Verdict {
	header, whole := c.Get(server, "ReadHeaderTimeout"), c.Get(server, "ReadTimeout")
	switch {
	case server == abs.Zero:
		return trace.Unknown // that would panic, so the server has been lost from sight
	// A negative ReadHeaderTimeout is none, and keeps ReadTimeout from standing in for it.
	case isNegative(header), !abs.IsSet(header) && (!abs.IsSet(whole) || isNegative(whole)):
		return trace.Fault
	case !c.Seen(server) && abs.IsUnknown(header) && abs.IsUnknown(whole):
		return trace.Unknown
	}
	return trace.Fine
}

// runServer starts an http.Server, whose requests get the context ctx.
func runServer(c *call, server value, readLimit trace.Verdict, ctx value) {
	c.Servers.Serve(c, server, readLimit, func() {
		c.Servers.WithinWriteTimeout(server, "WriteTimeout", func() {
			serveRequest(c, orDefaultMux(c, c.Get(server, "Handler")), ctx)
		})
	})
}

// serveRequest has a handler answer a request of which only the context is known.
func serveRequest(c *call, handler, ctx value) {
	request := c.NewLike(requestType, c.Make.Input(ir.Struct))
	c.Set(request, effects.ContextField, ctx)
	serveHTTP(c, handler, c.Make.Unknown(ir.Interface), request)
}

func serveHTTP(c *call, handler, writer, request value) {
	c.Invoke("net/http:Handler.ServeHTTP", "hIq:", handler, writer, request)
}

// handlerFunc returns an http.Handler that calls serve.
func handlerFunc(c *call, serve func(c *call, writer, request value)) value {
	return c.Func(func(c *call) value {
		serve(c, c.Arg(0), c.Arg(1))
		return nil
	})
}

// limitHandler returns a handler that runs next with a deadline of d on its context.
func limitHandler(c *call, next, d value) value {
	return limitHandlerAt(c, next, c.Contexts.MiddlewareLimit(d))
}

// limitHandlerAt is like limitHandler, but limit derives the context.
func limitHandlerAt(c *call, next value, limit func(value) value) value {
	return handlerFunc(c, func(c *call, writer, request value) {
		serveHTTP(c, next, writer, withContext(c, request, limit(requestContext(c, request))))
	})
}

// timeoutMiddleware returns a func(http.Handler) http.Handler that sets a deadline of d.
func timeoutMiddleware(c *call, d value) value {
	limit := c.Contexts.MiddlewareLimit(d)
	return c.Func(func(c *call) value { return limitHandlerAt(c, c.Arg(0), limit) })
}

// wrapHandler applies middleware of type func(http.Handler) http.Handler, the first outermost.
func wrapHandler(c *call, handler value, middleware []value) value {
	for _, wrap := range slices.Backward(middleware) {
		next := handler
		if handler = c.Apply(wrap, "h:h", next); abs.IsUnknown(handler) {
			handler = limitHandlerAt(c, next, c.Contexts.Obscure)
		}
	}
	return handler
}

func patternOf(pattern value) string {
	text, _ := abs.TextOf(pattern)
	return text
}

// addRoute registers a handler, of whatever type the router takes.
func addRoute(c *call, router value, pattern string, handler value) {
	c.Add(router, routesField, c.NewWith("", fields{"pattern": abs.Text(pattern), "handler": handler}))
}

// serveRoutes calls serve with each handler of a router, as if a request came for each.
func serveRoutes(c *call, router value, serve func(handler value)) {
	for _, route := range c.List(router, routesField) {
		c.Servers.Route(c, route, requestsOf(c, route), func() { serve(c.Get(route, "handler")) })
	}
}

func exerciseHandler(c *call) value {
	if !abs.IsUnknown(c.Arg(0)) {
		c.Servers.Serve(c, abs.Zero, "", func() { serveRequest(c, c.Arg(0), c.Make.Callers(ir.Context)) })
	}
	return nil
}

func exerciseServer(c *call) value {
	if abs.IsSet(c.Get(c.Arg(0), "Handler")) {
		runServer(c, c.Arg(0), "", c.Make.Callers(ir.Context))
	}
	return nil
}
