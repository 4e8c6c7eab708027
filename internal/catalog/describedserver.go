package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/catalog/model"
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const (
	// routerField of a server's settings holds the object that has its routes. Groups share it.
	routerField = "<router>"
	// restField of a framework's context holds the function that runs the rest of the chain.
	restField = "<rest of the chain>"
)

func (f function) serverRow(role model.Role) row {
	switch role {
	case model.Wraps:
		return builds(f.middleware)
	case model.Routes:
		return builds(f.route)
	case model.Groups:
		return acts(f.group)
	case model.AddsMiddleware:
		return builds(func(c *call) value {
			c.Add(c.Get(c.Arg(0), settingsField), middlewareField, f.handlers(c)...)
			return f.itself(c)
		})
	case model.Serves:
		return talks(f.serve)
	case model.Registers:
		return acts(f.register)
	case model.GetsContext:
		return does(func(c *call) value { return requestContext(c, requestIn(c, c.Arg(0))) })
	case model.SetsContext:
		return builds(func(c *call) value {
			deriveRequestContext(c, c.Arg(0), func(value) value { return contextOf(c) })
			return nil
		})
	default:
		return acts(func(c *call) value {
			runRest(c, c.Arg(0))
			return nil
		})
	}
}

// itself returns the receiver, if the method's result can be that.
func (f function) itself(c *call) value {
	if f.carries(f.Result) {
		return c.Arg(0)
	}
	return nil
}

func runRest(c *call, context value) {
	if rest := c.Get(context, restField); abs.IsFunc(rest) {
		c.Contexts.HandOn(requestContext(c, requestIn(c, context)))
		c.Apply(rest, "q:", context)
	}
}

// takesHandlers reports whether the functions in a list of arguments are handlers, not options.
func (f function) takesHandlers() bool {
	role, _ := f.RoleOf(f.Name)
	return f.Server != nil && (f.Server.Context != nil || role == model.AddsMiddleware || role == model.Groups)
}

// handlers returns those among the arguments of a call.
func (f function) handlers(c *call) (handlers []value) {
	for i := 1; i < len(c.Args); i++ {
		p, listed := f.param(c, i)
		args := c.Args[i : i+1]
		if listed || c.In.At(i) == ir.Slice {
			args = c.Elements(c.Arg(i))
		}
		for _, arg := range args {
			if field := slices.IndexFunc(f.Server.Handlers, func(n model.Name) bool { return n.Matches(p.Type) || n.Matches(abs.TypeOf(arg)) }); field >= 0 {
				handlers = append(handlers, c.Get(arg, f.Server.Handlers[field].Members...))
			} else if abs.IsFunc(abs.Unbox(arg)) || p.Type == "net/http:Handler" || p.Form == model.Func && f.takesHandlers() {
				handlers = append(handlers, arg)
			}
		}
	}
	return handlers
}

// group returns a router that adds a prefix and middleware to its routes. A function that takes one is called with it.
func (f function) group(c *call) value {
	group := f.carrier(c, f.choose(c), c.Make.Setting(ir.Struct))
	settings := c.Get(group, settingsField)
	if prefix := c.ArgOf(ir.String); prefix != nil {
		c.Set(settings, prefixField, abs.Text(groupPath(c, settings, prefix)))
	}
	if i := slices.IndexFunc(f.Params, func(p model.Value) bool { return slices.Equal(p.Takes, []string{f.Result.Type}) }); i >= 0 {
		c.Apply(c.Arg(i), "I:", group)
	} else {
		c.Add(settings, middlewareField, f.handlers(c)...)
	}
	return group
}

// route registers handlers behind the middleware that their router has by now.
func (f function) route(c *call) value {
	settings, group := f.choose(c).view(c), c.Get(c.Arg(0), settingsField)
	method, path := strings.ToUpper(ir.BaseName(c.Name)), abs.Value(abs.Text(""))
	for i, arg := range c.Args {
		if c.In.At(i) == ir.String {
			path = arg
		}
	}
	if !slices.Contains([]string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}, method) {
		method = ""
	}
	pattern := routeName(method, groupPath(c, group, path))
	middleware, chains := c.List(group, middlewareField), [][]value{f.handlers(c)}
	if f.Server.Next == nil {
		chains = slices.Collect(slices.Chunk(chains[0], 1))
	}
	limit := f.handlerLimit(c, settings)
	for _, handlers := range chains {
		addRoute(c, c.Get(group, routerField), pattern, handlerFunc(c, func(c *call, writer, request value) {
			f.dispatch(c, middleware, handlers, writer, withContext(c, request, limit(requestContext(c, request))))
		}))
	}
	return f.itself(c)
}

// handlerLimit returns what puts the server's deadline on a context.
func (d *description) handlerLimit(c *call, settings value) func(value) value {
	s, _ := d.source(model.HandlerTimeout)
	switch timeout := positive(d.setting(c, settings, s.Key)); {
	case !abs.IsSet(timeout):
		return func(ctx value) value { return ctx }
	case abs.IsUnknown(timeout) && !c.Seen(settings) && s.Default == 0:
		return c.Contexts.Obscure
	default:
		return c.Contexts.MiddlewareLimit(timeout)
	}
}

func (f function) dispatch(c *call, middleware, handlers []value, writer, request value) {
	if f.Server.Context != nil {
		runChain(c, slices.Concat(middleware, handlers), newFrameworkContext(c, "", request))
		return
	}
	var takes []string
	if i := slices.IndexFunc(f.Params, func(p model.Value) bool { return p.Form == model.Func && !f.isOptionType(p) }); i >= 0 {
		takes = f.Params[i].Takes
	}
	last := handlerFunc(c, func(c *call, writer, request value) {
		for _, handler := range handlers {
			callHandler(c, handler, takes, writer, request)
		}
	})
	serveHTTP(c, wrapHandler(c, last, middleware), writer, request)
}

func (f function) isOptionType(p model.Value) bool {
	return !slices.Contains(p.Takes, requestType) && !slices.Contains(p.Takes, "context:Context")
}

// callHandler calls a function that takes the given types, or else an http.Handler.
func callHandler(c *call, handler value, takes []string, writer, request value) {
	if takes == nil {
		serveHTTP(c, handler, writer, request)
		return
	}
	args, in := make([]value, len(takes)), make([]byte, len(takes))
	for i, typ := range takes {
		switch typ {
		case requestType:
			args[i], in[i] = request, byte(ir.Request)
		case "context:Context":
			args[i], in[i] = requestContext(c, request), byte(ir.Context)
		default:
			args[i], in[i] = c.Make.Input(ir.Other), byte(ir.Other)
		}
	}
	c.Apply(handler, string(in)+":", args...)
}

// runChain runs the first handler, which may go on to the next.
func runChain(c *call, handlers []value, context value) {
	if len(handlers) == 0 {
		return
	}
	rest := func(c *call) value {
		runChain(c, c.Bound, c.Arg(0))
		return nil
	}
	c.Set(context, restField, c.Closure(restField, rest, handlers[1:]...))
	switch handler := abs.Unbox(handlers[0]); {
	case abs.IsFunc(handler):
		c.Apply(handler, "q:e", context)
	default:
		// It may do anything to the deadline.
		deriveRequestContext(c, context, c.Contexts.Obscure)
		runChain(c, handlers[1:], context)
	}
}

// serve runs a server or, if it is given a request, answers that.
func (f function) serve(c *call) value {
	settings := f.choose(c).view(c)
	router := c.Get(c.Arg(0), settingsField, routerField)
	if request := c.ArgOf(ir.Request); request != nil {
		serveRoutes(c, router, func(handler value) { serveHTTP(c, handler, c.Arg(1), request) })
		return nil
	}
	var verdict trace.Verdict
	switch s, has := f.source(model.ReadTimeout); {
	case !has:
	case !abs.IsSet(positive(f.setting(c, settings, s.Key))):
		verdict = trace.Fault
	case !c.Seen(settings) && s.Default == 0 && abs.IsUnknown(f.setting(c, settings, s.Key)):
		verdict = trace.Unknown
	default:
		verdict = trace.Fine
	}
	setting := "read timeout"
	if s, _ := f.source(model.ReadTimeout); len(s.Fields) > 0 {
		setting = strings.Join(s.Fields[0].Members, ".")
	}
	c.Servers.ServeOther(c, settings, setting, verdict, func() {
		serveRequest(c, handlerFunc(c, func(c *call, writer, request value) {
			serveRoutes(c, router, func(handler value) { serveHTTP(c, handler, writer, request) })
		}), c.Contexts.Served())
	})
	return nil
}

// register hands objects to a framework that calls their methods.
func (f function) register(c *call) value {
	ctx := f.handlerLimit(c, f.choose(c).view(c))(c.Contexts.Served())
	for i, arg := range c.Args {
		args := []value{arg}
		if _, listed := f.param(c, i); listed {
			args = c.Elements(arg)
		}
		for _, arg := range args {
			c.Servers.HandOver(arg, ctx)
		}
	}
	return nil
}

// middleware is a function that wraps the handler that it is given, or returns one that does.
func (f function) middleware(c *call) value {
	limit := func(ctx value) value { return ctx }
	if timeout := positive(f.setting(c, f.choose(c).view(c), model.MiddlewareTimeout)); abs.IsSet(timeout) {
		limit = c.Contexts.MiddlewareLimit(timeout)
	}
	wrap := func(c *call) value {
		if handler := c.ArgOf(ir.Handler); handler != nil {
			return limitHandlerAt(c, handler, limit)
		} else if handler := c.ArgOf(ir.Function); handler != nil {
			return c.Func(func(c *call) value {
				return c.Apply(handler, string(c.In)+":"+string(c.Out), limitArgs(c, limit)...)
			})
		}
		return nil
	}
	if wrapped := wrap(c); wrapped != nil {
		return wrapped
	}
	return c.Func(func(c *call) value {
		if wrapped := wrap(c); wrapped != nil {
			return wrapped
		}
		runRest(c, limitArgs(c, limit)[0])
		return nil
	})
}

// limitArgs returns the arguments of a handler, with a deadline on the context that they hold.
func limitArgs(c *call, limit func(value) value) []value {
	args := append(slices.Clone(c.Args), abs.Zero)[:max(len(c.Args), 1)]
	for i, arg := range c.Args {
		switch class := c.In.At(i); {
		case class == ir.Context:
			args[i] = limit(arg)
		case class == ir.Request && abs.TypeOf(c.Get(arg, effects.RequestField)) == requestType:
			deriveRequestContext(c, arg, limit)
		case class == ir.Request:
			args[i] = withContext(c, arg, limit(requestContext(c, arg)))
		}
	}
	return args
}

// isContext reports whether a type is that of the argument of a framework's handlers.
func (d *description) isContext(typ string) bool {
	return d.Server != nil && slices.ContainsFunc(d.Server.Context, func(n model.Name) bool { return n.IsMethodOf(typ) })
}
