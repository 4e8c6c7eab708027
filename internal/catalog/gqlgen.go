package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
)

// A schema's generated code is not followed: it only calls the resolvers that a query names.
const gqlgenPath = "github.com/99designs/gqlgen/graphql"

var gqlgen = library{
	paths: []string{gqlgenPath + "/handler"},
	funcs: rows{
		"*": does(passesThrough),
		"New NewDefaultServer": builds(func(c *call) value {
			return c.NewWith(gqlgenPath+"/handler:Server", fields{"<schema>": c.Arg(0)})
		}),
		"Server.AroundOperations Server.AroundResponses Server.AroundRootFields Server.AroundFields": builds(func(c *call) value {
			kind := strings.TrimSuffix(c.Name[strings.LastIndex(c.Name, "Around")+len("Around"):], "s")
			c.Add(c.Arg(0), "<"+kind+">", c.Arg(1))
			return nil
		}),
		"Server.Use":       builds(gqlgenUse),
		"Server.ServeHTTP": acts(gqlgenServe),
	},
	exercises: map[string]effects.Model{"Server": exerciseHandler},
}

var gqlgenHelpers = library{
	paths: []string{gqlgenPath + "/..."}, plain: true,
	funcs: rows{"*": does(passesThrough)},
}

// gqlgenStages has the kinds of interceptor, the outermost first, with the classes of their results.
var gqlgenStages = []struct{ kind, results string }{{"Operation", "F"}, {"Response", "p"}, {"RootField", "I"}, {"Field", "Ie"}}

// gqlgenUse adds the interceptors that an extension has. The library's own set no deadline.
func gqlgenUse(c *call) value {
	server, extension := c.Arg(0), c.Arg(1)
	if abs.IsUnknown(extension) {
		c.Set(server, unseenField, abs.True)
	}
	for _, stage := range gqlgenStages {
		if method := "Intercept" + stage.kind; c.HasMethod(extension, method) {
			c.Add(server, "<"+stage.kind+">", c.Func(func(c *call) value {
				return c.Invoke(gqlgenPath+":"+stage.kind+"Interceptor."+method, "IcF:"+stage.results, extension, c.Arg(0), c.Arg(1))
			}))
		}
	}
	return nil
}

func gqlgenServe(c *call) value {
	server := c.Arg(0)
	ctx, seen := gqlgenContext(c, server, requestContext(c, c.Arg(2)))
	c.Servers.Resolvers(c, gqlgenRoot(c, c.Get(server, "<schema>")), func(r effects.Resolver) {
		if r.Streams || !seen {
			r.Run(c.Contexts.Obscure(ctx)) // a subscription outlives the request that opened its socket
		} else {
			r.Run(ctx)
		}
	})
	return nil
}

// gqlgenRoot returns the one object that a generated schema holds behind an interface.
func gqlgenRoot(c *call, schema value) value {
	roots := []value{abs.Zero}
	if contents, ok := c.Load(schema).(*abs.Record); ok {
		for _, field := range contents.Fields {
			if _, boxed := abs.Chief(field.Value).(*abs.Boxed); boxed {
				roots = append(roots, field.Value)
			}
		}
	}
	return c.Make.OneOf(roots)
}

// gqlgenContext returns the context that a server's interceptors pass on, and whether they are all seen.
func gqlgenContext(c *call, server, ctx value) (_ value, seen bool) {
	seen = c.Seen(server) && !abs.IsSet(c.Get(server, unseenField))
	for _, stage := range gqlgenStages {
		interceptors := c.List(server, "<"+stage.kind+">")
		seen = seen && !slices.ContainsFunc(interceptors, abs.IsUnknown)
		for _, interceptor := range interceptors {
			ctx = passedOn(c, ctx, func(next value) { c.Apply(interceptor, "cF:"+stage.results, ctx, next) })
		}
	}
	return ctx, seen
}
