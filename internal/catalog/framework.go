package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

// This file has what routers and web frameworks share. A framework's context is an
// object that keeps the request in effects.RequestField.

const (
	middlewareField = "<middleware>"
	parentField     = "<parent>"
	prefixField     = "<prefix>"
)

// frameworkRows are the methods that the contexts of gin and echo have in common.
var frameworkRows = rows{
	"Context.Set": builds(func(c *call) value {
		c.Set(c.Arg(0), abs.EntryField(c.Arg(1)), c.Arg(2))
		return nil
	}),
	"Context.Get Context.MustGet": does(func(c *call) value { return c.Get(c.Arg(0), abs.EntryField(c.Arg(1))) }),
}

// bindsInput fills the argument after the receiver with what the client sent.
var bindsInput = does(func(c *call) value {
	c.Decode(c.Arg(1), c.Make.Input(ir.Other))
	return nil
})

func newFrameworkContext(c *call, typ string, request value) value {
	context := c.NewLike(typ, c.Make.Input(ir.Struct))
	c.Set(context, effects.RequestField, request)
	return context
}

func requestIn(c *call, context value) value {
	return abs.Classed(c.Get(context, effects.RequestField), ir.Request)
}

// deriveRequestContext replaces the request in a framework's context with one
// whose own context is derived from the old one's.
func deriveRequestContext(c *call, context value, derive func(parent value) value) {
	request := requestIn(c, context)
	c.Set(context, effects.RequestField, withContext(c, request, derive(requestContext(c, request))))
}

// groupRoot returns the router that a group registers with, which may be the
// argument itself.
func groupRoot(c *call, group value) value {
	if parent := c.Get(group, parentField); parent != abs.Zero && c.Seen(group) {
		return parent
	}
	return group
}

// groupPath returns a path with the prefix of its group.
func groupPath(c *call, group, path value) string {
	return patternOf(c.Get(group, prefixField)) + patternOf(path)
}

// routeName returns "GET /orders", or only the path if the method is not known.
func routeName(method, path string) string { return strings.TrimSpace(method + " " + path) }

// appendsMiddleware is a Use method.
var appendsMiddleware = builds(func(c *call) value {
	c.Add(c.Arg(0), middlewareField, c.Elements(c.Arg(1))...)
	return c.Return(c.Arg(0))
})

// serveRouter is the ServeHTTP of a router whose middleware, of type
// func(http.Handler) http.Handler, wraps all of its routes.
func serveRouter(c *call) value {
	router := c.Arg(0)
	routes := handlerFunc(c, func(c *call, writer, request value) {
		serveRoutes(c, router, func(handler value) { serveHTTP(c, handler, writer, request) })
	})
	serveHTTP(c, wrapHandler(c, routes, c.List(router, middlewareField)), c.Arg(1), c.Arg(2))
	return nil
}

// passedOn tries out an interceptor that gets ctx, and returns the context that it gives to the next handler.
func passedOn(c *call, ctx value, intercept func(next value)) value {
	var passed []value
	next := c.Func(func(c *call) value {
		passed = append(passed, c.Arg(0))
		return nil
	})
	if c.Trial(func() { intercept(next) }); passed == nil {
		return ctx
	}
	return c.Make.OneOf(passed)
}
