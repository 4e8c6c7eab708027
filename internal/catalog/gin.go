package catalog

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A gin route has the middleware that its group had when the route was added.
const (
	ginPath      = "github.com/gin-gonic/gin"
	ginNextField = "<next>"
	// ginOwnField holds what a *gin.Context is as a context.Context, if that is not its request's.
	ginOwnField = "<own context>"
	ginFallback = "ContextWithFallback"
)

var gin = library{
	paths: []string{ginPath}, network: true,
	classes: map[string]ir.Class{"*Context": ir.Request},
	funcs: with(frameworkRows, rows{
		"*":              pure,
		"New Default":    builds(func(c *call) value { return ginConfigure(c, c.New(ginPath+":Engine")) }),
		"Engine.With":    builds(func(c *call) value { return ginConfigure(c, c.Arg(0)) }),
		"Engine.Handler": builds(passes(0)),
		"*.Use":          appendsMiddleware,
		"*.Group": builds(func(c *call) value {
			return c.NewWith(ginPath+":RouterGroup", fields{
				parentField: groupRoot(c, c.Arg(0)), prefixField: abs.Text(ginJoin(c, c.Arg(1))), middlewareField: ginChain(c),
			})
		}),
		"*.GET *.HEAD *.POST *.PUT *.PATCH *.DELETE *.OPTIONS": builds(func(c *call) value { return ginRoute(c, ir.BaseName(c.Name), c.Arg(1)) }),
		"*.Handle":                       builds(func(c *call) value { return ginRoute(c, patternOf(c.Arg(1)), c.Arg(2)) }),
		"*.Any *.Match":                  builds(func(c *call) value { return ginRoute(c, "", c.ArgOf(ir.String)) }),
		"Engine.NoRoute Engine.NoMethod": builds(func(c *call) value { return ginRoute(c, "", abs.Text("")) }),

		"Engine.Run Engine.RunTLS Engine.RunUnix Engine.RunFd Engine.RunListener": talks(func(c *call) value { return ginRun(c, trace.Fault) }),
		// QUIC has idle limits of its own, and no http.Server to put others on.
		"Engine.RunQUIC":   talks(func(c *call) value { return ginRun(c, "") }),
		"Engine.ServeHTTP": acts(ginServe),

		"Context.Next": acts(func(c *call) value {
			if next := c.Get(c.Arg(0), ginNextField); abs.IsFunc(next) {
				c.Apply(next, "q:", c.Arg(0))
			}
			return nil
		}),
		"Context.Copy":     builds(func(c *call) value { return c.Clone(c.Arg(0)) }),
		"Context.Value":    does(ginValue),
		"Context.Deadline": does(func(c *call) value { return c.Contexts.Deadline(ginContext(c, c.Arg(0))) }),
		"Context.Done":     does(func(c *call) value { return c.Contexts.Done(ginContext(c, c.Arg(0))) }),
		"Context.Err":      does(func(c *call) value { return c.Contexts.Err(ginContext(c, c.Arg(0))) }),
		"Context.Stream": acts(func(c *call) value {
			c.Tasks.Repeatedly(func() { c.Apply(c.Arg(1), "I:b", c.Make.Unknown(ir.Interface)) })
			return nil
		}),

		"WrapF WrapH": builds(func(maker *call) value {
			return maker.Func(func(c *call) value {
				serveHTTP(c, maker.Arg(0), c.Make.Unknown(ir.Interface), requestIn(c, c.Arg(0)))
				return nil
			})
		}),
		"Logger LoggerWithConfig LoggerWithFormatter LoggerWithWriter ErrorLogger ErrorLoggerT Bind BasicAuth BasicAuthForRealm BasicAuthForProxy " +
			"Recovery RecoveryWithWriter CustomRecovery CustomRecoveryWithWriter": builds(func(c *call) value {
			return c.Func(func(*call) value { return nil })
		}),
	}),
	rest: func(name string, _ ir.Classes) (row, bool) {
		return bindsInput, strings.HasPrefix(name, "Context.") && strings.Contains(name, "Bind")
	},
	exercises: map[string]effects.Model{"Engine": exerciseHandler},
}

var ginHelpers = library{paths: []string{ginPath + "/binding", ginPath + "/render"}, plain: true, funcs: rows{"*": plain}}

var ginTimeout = library{
	paths: []string{"github.com/gin-contrib/timeout"}, versioned: true,
	funcs: rows{
		"*":           ignoredOption,
		"WithTimeout": option("timeout"),
		"New": builds(func(maker *call) value {
			options := maker.NewWith("", fields{"timeout": abs.Duration(5 * time.Second)})
			seen := applyOptions(maker, options, maker.Arg(0))
			limit := maker.Contexts.MiddlewareLimit(maker.Get(options, "timeout"))
			// Earlier versions may only stop waiting for the handler.
			if !seen || olderThan(maker, ir.PackageOf(maker.Name), "v1.2.6") {
				limit = maker.Contexts.Obscure
			}
			return maker.Func(func(c *call) value {
				deriveRequestContext(c, c.Arg(0), limit)
				return nil
			})
		}),
	},
}

func ginConfigure(c *call, engine value) value {
	if !applyOptions(c, engine, c.Last()) {
		c.Set(engine, ginFallback, c.Make.Setting(ir.Bool))
	}
	return engine
}

// ginChain returns the middleware of the receiver, and then the handlers in the last argument.
func ginChain(c *call) value {
	return c.Make.Slice(slices.Concat(c.List(c.Arg(0), middlewareField), c.Elements(c.Last()))...)
}

// ginJoin returns a path under the receiver's prefix. Unlike other routers, gin adds and drops slashes.
func ginJoin(c *call, relative value) string {
	text, known := abs.TextOf(relative)
	if !known || text == "" {
		return groupPath(c, c.Arg(0), relative)
	}
	joined := path.Join("/", patternOf(c.Get(c.Arg(0), prefixField)), text)
	if strings.HasSuffix(text, "/") && joined != "/" {
		joined += "/"
	}
	return joined
}

func ginRoute(c *call, method string, relative value) value {
	addRoute(c, groupRoot(c, c.Arg(0)), routeName(method, ginJoin(c, relative)), ginChain(c))
	return c.Return(c.Arg(0))
}

func ginRun(c *call, readLimit trace.Verdict) value {
	c.Servers.Serve(c, abs.Zero, readLimit, func() {
		serveRequest(c, abs.Box("*"+ginPath+":Engine", c.Arg(0)), c.Contexts.Served())
	})
	return nil
}

func ginServe(c *call) value {
	serveRoutes(c, c.Arg(0), func(chain value) {
		context := newFrameworkContext(c, ginPath+":Context", c.Arg(2))
		own := abs.Zero
		if !abs.IsSet(c.Get(c.Arg(0), ginFallback)) {
			own = c.Contexts.Unless(c.Contexts.Inert(), c.Arg(0), ginFallback)
		}
		c.Set(context, ginOwnField, own)
		ginRunChain(c, context, c.Elements(chain))
	})
	return nil
}

// ginRunChain runs each handler in turn, until one calls Next and so runs the rest.
// A path through that one which does not call Next is taken to abort.
func ginRunChain(c *call, context value, handlers []value) {
	for i, handler := range handlers {
		c.Contexts.HandOn(requestContext(c, requestIn(c, context)))
		if !abs.IsFunc(handler) {
			deriveRequestContext(c, context, c.Contexts.Obscure)
			continue
		}
		turn := c.Make.Variable()
		c.Set(context, ginNextField, c.Closure(ginPath+":Context.Next", ginNext, append([]value{turn}, handlers[i+1:]...)...))
		if c.Apply(handler, "q:", context); c.Get(turn, ginNextField) != abs.Zero {
			return
		}
	}
}

// ginNext notes in a handler's turn that it has called Next, and runs the handlers after it.
func ginNext(c *call) value {
	c.Set(c.Bound[0], ginNextField, abs.True)
	ginRunChain(c, c.Arg(0), c.Bound[1:])
	return nil
}

func ginContext(c *call, context value) value {
	if own := c.Get(context, ginOwnField); abs.IsSet(own) && !abs.IsUnknown(own) {
		return own
	}
	return requestContext(c, requestIn(c, context))
}

// ginValue looks among the keys that handlers have set. It does not go on to the request's.
func ginValue(c *call) value {
	if typ, _ := abs.DynamicType(c.Arg(1)); typ == ":string" {
		return c.Get(c.Arg(0), abs.EntryField(c.Arg(1)))
	}
	return c.Computed(ir.Interface, c.Args...)
}
