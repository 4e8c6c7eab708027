package catalog

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// grpcServerRows are the server's part of package grpc. Stream interceptors are not followed.
var grpcServerRows = rows{
	"NewServer": builds(func(c *call) value {
		server := c.New("google.golang.org/grpc:Server")
		applyOptions(c, server, c.Last())
		return server
	}),
	"UnaryInterceptor": option(interceptorField),
	"ChainUnaryInterceptor": optionFunc(func(c *call, server value, args []value) {
		c.Add(server, interceptorsField, c.Elements(args[0])...)
	}),
	"*.RegisterService": acts(func(c *call) value {
		service, _ := abs.TextOf(c.Get(c.Arg(1), "ServiceName"))
		c.Servers.Register(service, c.Last(), interceptedContext(c, c.Arg(0), c.Last()))
		return nil
	}),
}

// interceptedContext returns the context that a server's interceptors give to a
// unary handler. Its root is unknown, as the client may have sent a deadline.
func interceptedContext(c *call, server, service value) value {
	ctx, info := c.Contexts.Incoming(), c.NewLike("", c.Make.Input(ir.Struct))
	c.Set(info, "Server", service) // an interceptor may ask it for methods that override its own
	for _, interceptor := range slices.Insert(c.List(server, interceptorsField), 0, c.Get(server, interceptorField)) {
		if abs.IsFunc(interceptor) {
			ctx = passedOn(c, ctx, func(next value) { c.Apply(interceptor, "cIpF:Ie", ctx, c.Make.Input(ir.Interface), info, next) })
		}
	}
	return ctx
}
