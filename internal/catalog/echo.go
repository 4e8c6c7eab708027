package catalog

import (
	"slices"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

// The middleware of an Echo wraps all of its routes, whenever it is added. That
// of a group wraps the routes that are added later.
const (
	echoV4Path         = "github.com/labstack/echo/v4"
	echoV5Path         = "github.com/labstack/echo/v5"
	preMiddlewareField = "<middleware before routing>"
)

var echoRows = with(frameworkRows, rows{
	"*":                  pure,
	"Echo.Use Group.Use": appendsMiddleware,
	"Echo.Pre": builds(func(c *call) value {
		c.Add(c.Arg(0), preMiddlewareField, c.Elements(c.Arg(1))...)
		return nil
	}),
	"*.Group Echo.Host": builds(func(c *call) value {
		return c.NewWith(ir.PackageOf(c.Name)+":Group", fields{
			parentField: groupRoot(c, c.Arg(0)), prefixField: abs.Text(groupPath(c, c.Arg(0), c.Arg(1))),
			middlewareField: c.Make.Slice(echoMiddlewareOf(c, c.Last())...),
		})
	}),
	"*.GET *.HEAD *.POST *.PUT *.PATCH *.DELETE *.OPTIONS *.CONNECT *.TRACE *.QUERY": builds(func(c *call) value {
		return echoRoute(c, ir.BaseName(c.Name), c.Arg(1), c.Arg(2), c.Last())
	}),
	"*.Any *.RouteNotFound": builds(func(c *call) value { return echoRoute(c, "", c.Arg(1), c.Arg(2), c.Last()) }),
	"Echo.Add Group.Add Echo.Match Group.Match": builds(func(c *call) value {
		return echoRoute(c, patternOf(c.Arg(1)), c.Arg(2), c.Arg(3), c.Last())
	}),
	"*.AddRoute": builds(func(c *call) value {
		route := c.Arg(1)
		return echoRoute(c, patternOf(c.Get(route, "Method")), c.Get(route, "Path"), c.Get(route, "Handler"), c.Get(route, "Middlewares"))
	}),
	"Echo.ServeHTTP": acts(echoServe),

	"Context.Request":    builds(func(c *call) value { return requestIn(c, c.Arg(0)) }),
	"Context.SetRequest": sets(effects.RequestField),
	"Context.Bind":       bindsInput,

	"WrapHandler": builds(func(maker *call) value {
		return maker.Func(func(c *call) value {
			serveHTTP(c, maker.Arg(0), c.Make.Unknown(ir.Interface), requestIn(c, echoContext(c, c.Arg(0))))
			return nil
		})
	}),
	"WrapMiddleware": builds(func(maker *call) value {
		return echoMiddleware(maker, func(c *call, context, next value) {
			inner := handlerFunc(c, func(c *call, _, request value) {
				c.Set(context, effects.RequestField, request)
				echoHandle(c, next, context)
			})
			serveHTTP(c, wrapHandler(c, inner, maker.Args), c.Make.Unknown(ir.Interface), requestIn(c, context))
		})
	}),
})

var echoV4 = library{
	paths: []string{echoV4Path}, network: true,
	classes: map[string]ir.Class{"Context": ir.Request},
	funcs: with(echoRows, rows{
		"New": builds(func(c *call) value {
			return c.NewWith(echoV4Path+":Echo", fields{"Server": c.New(serverType), "TLSServer": c.New(serverType)})
		}),
		"Echo.Start Echo.StartH2CServer":  talks(func(c *call) value { return echoStart(c, c.Get(c.Arg(0), "Server")) }),
		"Echo.StartTLS Echo.StartAutoTLS": talks(func(c *call) value { return echoStart(c, c.Get(c.Arg(0), "TLSServer")) }),
		"Echo.StartServer":                talks(func(c *call) value { return echoStart(c, c.Arg(1)) }),
	}),
	exercises: map[string]effects.Model{"Echo": exerciseHandler},
}

var echoV5 = library{
	paths: []string{echoV5Path}, network: true, versioned: true,
	classes: map[string]ir.Class{"*Context": ir.Request},
	funcs: with(echoRows, rows{
		"New NewWithConfig": builds(func(c *call) value { return c.New(echoV5Path + ":Echo") }),
		"Echo.Start": talks(func(c *call) value {
			return echoStartV5(c, abs.Box("*"+echoV5Path+":Echo", c.Arg(0)), abs.Zero)
		}),
		"StartConfig.Start StartConfig.StartTLS": talks(func(c *call) value {
			return echoStartV5(c, c.Arg(2), c.Get(c.Arg(0), "BeforeServeFunc"))
		}),
	}),
	exercises: map[string]effects.Model{"Echo": exerciseHandler},
}

var echoMiddlewares = library{
	paths: []string{echoV4Path + "/middleware", echoV5Path + "/middleware"},
	funcs: rows{
		"*": does(func(c *call) value {
			if c.Out.At(0) == ir.Function {
				return c.Func(passes(0))
			}
			return nil
		}),
		"ContextTimeout": builds(func(c *call) value { return echoTimeout(c, c.Arg(0), abs.Zero) }),
		"ContextTimeoutWithConfig ContextTimeoutConfig.ToMiddleware TimeoutWithConfig TimeoutConfig.ToMiddleware": builds(func(c *call) value {
			return echoTimeout(c, c.Get(c.Arg(0), "Timeout"), c.Get(c.Arg(0), "Skipper"))
		}),
	},
}

// echoTimeout returns middleware that sets a deadline of d. Which routes a skipper
// exempts is not known.
func echoTimeout(maker *call, d, skipper value) value {
	if !abs.IsSet(d) {
		return maker.Func(passes(0))
	}
	limit := maker.Contexts.MiddlewareLimit(d)
	if abs.IsSet(skipper) && abs.FuncName(skipper) != ir.PackageOf(maker.Name)+":DefaultSkipper" {
		limit = maker.Contexts.Obscure
	}
	return echoDeriving(maker, limit)
}

// echoDeriving returns middleware that derives the request's context.
func echoDeriving(c *call, derive func(parent value) value) value {
	return echoMiddleware(c, func(c *call, context, next value) {
		deriveRequestContext(c, context, derive)
		echoHandle(c, next, context)
	})
}

// echoMiddleware returns an echo.MiddlewareFunc whose handler calls serve.
func echoMiddleware(c *call, serve func(c *call, context, next value)) value {
	return c.Func(func(wrap *call) value {
		return wrap.Func(func(c *call) value {
			serve(c, echoContext(c, c.Arg(0)), wrap.Arg(0))
			return nil
		})
	})
}

// echoContext returns the library's context inside one of the user's that embeds it.
func echoContext(c *call, context value) value {
	if inner := c.Get(context, "Context"); c.IsUsers(context) && inner != abs.Zero {
		return inner
	}
	return context
}

func echoHandle(c *call, handler, context value) value {
	if c.IsUsers(context) {
		// The engine looks for a handler's request in its argument.
		c.Set(context, effects.RequestField, requestIn(c, echoContext(c, context)))
	}
	return c.Apply(handler, "q:e", context)
}

// echoWrap applies middleware to a handler, the first outermost.
func echoWrap(c *call, handler value, middleware []value) value {
	for _, wrap := range slices.Backward(middleware) {
		next := c.Closure("<echo handler>", func(c *call) value { return echoHandle(c, c.Bound[0], c.Arg(0)) }, handler)
		if handler = c.Apply(wrap, "F:F", next); !abs.IsFunc(handler) {
			handler = c.Apply(echoDeriving(c, c.Contexts.Obscure), "F:F", next)
		}
	}
	return handler
}

// echoMiddlewareOf returns the middleware of the receiver, if that is a group, and then more.
func echoMiddlewareOf(c *call, more value) []value {
	if groupRoot(c, c.Arg(0)) == c.Arg(0) {
		return c.Elements(more)
	}
	return slices.Concat(c.List(c.Arg(0), middlewareField), c.Elements(more))
}

func echoRoute(c *call, method string, path, handler, middleware value) value {
	name := routeName(method, groupPath(c, c.Arg(0), path))
	addRoute(c, groupRoot(c, c.Arg(0)), name, echoWrap(c, handler, echoMiddlewareOf(c, middleware)))
	return nil
}

func echoServe(c *call) value {
	echo := c.Arg(0)
	routes := c.Func(func(c *call) value {
		serveRoutes(c, echo, func(handler value) { echoHandle(c, handler, c.Arg(0)) })
		return nil
	})
	handler := echoWrap(c, routes, slices.Concat(c.List(echo, preMiddlewareField), c.List(echo, middlewareField)))
	echoHandle(c, handler, newFrameworkContext(c, ir.PackageOf(c.Name)+":Context", c.Arg(2)))
	return nil
}

func echoStart(c *call, server value) value {
	c.Set(server, "Handler", abs.Box("*"+echoV4Path+":Echo", c.Arg(0)))
	runServer(c, server, readLimit(c, server), c.Contexts.Served())
	return nil
}

// echoStartV5 runs a server that the function configure may change.
func echoStartV5(c *call, handler, configure value) value {
	server := c.NewWith(serverType, fields{"Handler": handler, "ReadTimeout": abs.Duration(30 * time.Second)})
	if olderThan(c, echoV5Path, "v5.1.0") {
		c.Set(server, "WriteTimeout", abs.Duration(30*time.Second))
	}
	if abs.IsFunc(configure) {
		c.Apply(configure, "p:e", server)
	}
	runServer(c, server, readLimit(c, server), c.Contexts.Served())
	return nil
}
