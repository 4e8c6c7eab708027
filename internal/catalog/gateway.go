package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// The handlers that grpc-gateway generates are summarised from their source.
const gatewayPath = "github.com/grpc-ecosystem/grpc-gateway/v2/runtime"

var gateway = library{
	paths: []string{gatewayPath}, network: true,
	funcs: rows{
		"*": does(passesThrough),
		"NewServeMux": builds(func(c *call) value {
			mux := c.New(gatewayPath + ":ServeMux")
			if !applyOptions(c, mux, c.Arg(0)) {
				c.Set(mux, unseenField, abs.True)
			}
			return mux
		}),
		"WithMiddlewares": optionFunc(func(c *call, mux value, args []value) { c.Add(mux, middlewareField, c.Elements(args[0])...) }),
		"ServeMux.Handle ServeMux.HandlePath": builds(func(c *call) value {
			addRoute(c, c.Arg(0), routeName(patternOf(c.Arg(1)), patternOf(c.Arg(2))), c.Arg(3))
			return nil
		}),
		"ServeMux.ServeHTTP": acts(gatewayServe),
		// A Grpc-Timeout header would add a deadline too, but a gateway is there for clients that know no gRPC.
		"AnnotateContext AnnotateIncomingContext": builds(func(c *call) value {
			return limitIfSet(c, c.Arg(0), trace.LimitContext, c.Global(gatewayPath+":DefaultContextTimeout"))
		}),
	},
	globals:   map[string]effects.Model{"DefaultContextTimeout": func(*call) value { return abs.Zero }},
	rest:      func(name string, _ ir.Classes) (row, bool) { return ignoredOption, strings.HasPrefix(name, "With") },
	exercises: map[string]effects.Model{"ServeMux": exerciseHandler},
}

func gatewayServe(c *call) value {
	mux := c.Arg(0)
	serveRoutes(c, mux, func(handler value) {
		request, seen := c.Arg(2), !abs.IsSet(c.Get(mux, unseenField))
		for _, wrap := range slices.Backward(c.List(mux, middlewareField)) {
			if wrapped := c.Apply(wrap, "F:F", handler); abs.IsFunc(wrapped) {
				handler = wrapped
			} else {
				seen = false
			}
		}
		if !seen {
			request = withContext(c, request, c.Contexts.Obscure(requestContext(c, request)))
		}
		c.Apply(handler, "Iqm:", c.Arg(1), request, c.Make.Input(ir.Map))
	})
	return nil
}
