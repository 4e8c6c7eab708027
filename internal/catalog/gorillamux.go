package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

const gorillaMuxPath = "github.com/gorilla/mux"

// A Route is an entry of the kind that addRoute makes, filled in step by step. A
// subrouter is the handler of its route.
var gorillaMux = library{
	paths: []string{gorillaMuxPath}, network: true,
	funcs: rows{
		"*":                    pure,
		"Router.* Route.*":     plain,
		"NewRouter":            builds(func(c *call) value { return c.New(gorillaMuxPath + ":Router") }),
		"CORSMethodMiddleware": builds(passesThrough),
		"Router.Use":           appendsMiddleware,
		"Router.Handle Router.HandleFunc": builds(func(c *call) value {
			route := gorillaRoute(c, c.Arg(1))
			c.Set(route, "handler", c.Arg(2))
			return route
		}),
		"Router.Path Router.PathPrefix": builds(func(c *call) value { return gorillaMatch(c, gorillaRoute(c, c.Arg(1))) }),
		"Route.Methods":                 builds(func(c *call) value { return gorillaMatch(c, c.Arg(0)) }),
		"Router.NewRoute Router.Name Router.Host Router.Methods Router.Headers Router.Queries Router.Schemes Router.MatcherFunc Router.BuildVarsFunc": builds(func(c *call) value {
			return gorillaMatch(c, gorillaRoute(c, abs.Text("")))
		}),
		"Route.Path Route.PathPrefix": builds(func(c *call) value {
			c.Set(c.Arg(0), "pattern", abs.Text(patternOf(c.Get(c.Arg(0), "pattern"))+patternOf(c.Arg(1))))
			return gorillaMatch(c, c.Arg(0))
		}),
		"Route.Handler Route.HandlerFunc": sets("handler"),
		"Route.Subrouter": builds(func(c *call) value {
			sub := c.NewWith(gorillaMuxPath+":Router", fields{prefixField: c.Get(c.Arg(0), "pattern")})
			c.Set(c.Arg(0), "handler", sub)
			return sub
		}),
		"Router.ServeHTTP": acts(func(c *call) value {
			// The fallback gets no middleware.
			if handler := c.Get(c.Arg(0), "NotFoundHandler"); abs.IsSet(handler) && c.Seen(c.Arg(0)) {
				c.Servers.Route(c, c.Arg(0), effects.Pattern{}, func() { serveHTTP(c, handler, c.Arg(1), c.Arg(2)) })
			}
			return serveRouter(c)
		}),
	},
	exercises: map[string]effects.Model{"Router": exerciseHandler},
}

func gorillaRoute(c *call, path value) value {
	route := c.NewWith(gorillaMuxPath+":Route", fields{"pattern": abs.Text(groupPath(c, c.Arg(0), path))})
	c.Add(c.Arg(0), routesField, route)
	return route
}

// gorillaMatch returns a route, after it has noted which requests the call lets it take.
func gorillaMatch(c *call, route value) value {
	switch ir.BaseName(c.Name) {
	case "Methods":
		c.Set(route, methodsField, c.Arg(1))
	case "Path", "PathPrefix":
		c.Set(route, subtreeField, abs.Bool(ir.BaseName(c.Name) == "PathPrefix"))
	}
	return route
}
