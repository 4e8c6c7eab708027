package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Generated clients and handlers are summarised from their source. Connect's codes are gRPC's.
const (
	connectPath    = "connectrpc.com/connect"
	connectCodeTag = "connect code"
)

var connect = library{
	paths: []string{connectPath}, network: true,
	funcs: rows{
		"*": does(passesThrough),
		"NewClient": builds(func(c *call) value {
			return connectConfigure(c, c.NewWith(connectPath+":Client", fields{clientField: c.Arg(0), addressField: c.Arg(1)}), c.Last())
		}),
		"WithInterceptors": optionFunc(func(c *call, target value, args []value) { c.Add(target, interceptorsField, c.Elements(args[0])...) }),
		"WithOptions WithClientOptions WithHandlerOptions": optionFunc(func(c *call, target value, args []value) { connectConfigure(c, target, args[0]) }),
		"WithConditionalHandlerOptions":                    optionFunc(func(c *call, target value, _ []value) { c.Set(target, unseenField, abs.True) }),
		"UnaryInterceptorFunc.WrapUnary":                   builds(func(c *call) value { return c.Apply(c.Arg(0), "F:F", c.Arg(1)) }),

		"Client.CallUnary": talks(func(c *call) value {
			return c.OnBehalf(func() value { return c.Each(c.Arg(0), func(client value) value { return connectCall(c, client) }) })
		}),
		"Client.CallClientStream Client.CallClientStreamSimple Client.CallServerStream Client.CallBidiStream Client.CallBidiStreamSimple": subscribes("a Connect stream"),
		"HTTPClient.Do": talks(func(c *call) value { return clientDo(c, c.Arg(0), c.Arg(1)) }),
		"*.Receive": acts(func(c *call) value {
			c.Tasks.AwaitEvent()
			c.Tasks.TakeItem()
			return c.Answer(c.Make.Reply(ir.Error))
		}),

		"NewUnaryHandler NewUnaryHandlerSimple": builds(func(c *call) value {
			return connectConfigure(c, c.NewWith(connectPath+":Handler", fields{"procedure": c.Arg(0), "handler": c.Arg(1)}), c.Last())
		}),
		"Handler.ServeHTTP": acts(connectServe),

		"NewRequest NewResponse": builds(func(c *call) value { return c.NewWith(connectPath+":Request", fields{"Msg": c.Arg(0)}) }),
		"NewError NewWireError":  computes(func(c *call) value { return connectError(c, c.Arg(0), c.Arg(1)) }),
		"Error.Code": computes(func(c *call) value {
			if _, made := c.Arg(0).(*abs.Error); made {
				return taggedCode(c, c.Arg(0), connectCodeTag)
			}
			return c.Get(c.Arg(0), "<code>")
		}),
		"CodeOf": computes(func(c *call) value {
			return c.If(abs.Failed(c.Arg(0)), func() value { return taggedCode(c, c.Arg(0), connectCodeTag) }, always(abs.Int(2)))
		}),
	},
	rest: func(name string, _ ir.Classes) (row, bool) { return ignoredOption, strings.HasPrefix(name, "With") },
}

func connectConfigure(c *call, target, options value) value {
	if !applyOptions(c, target, options) {
		c.Set(target, unseenField, abs.True)
	}
	return target
}

// connectIntercepted calls a UnaryFunc through the interceptors of a client or a handler, the first outermost.
func connectIntercepted(c *call, owner, unary, ctx, request value) value {
	seen := !abs.IsSet(c.Get(owner, unseenField)) || !c.Seen(owner)
	for _, interceptor := range slices.Backward(c.List(owner, interceptorsField)) {
		if wrapped := c.Invoke(connectPath+":Interceptor.WrapUnary", "IF:F", interceptor, unary); abs.IsFunc(wrapped) && !abs.IsUnknown(interceptor) {
			unary = wrapped
		} else {
			seen = false
		}
	}
	if !seen {
		ctx = c.Contexts.Obscure(ctx)
	}
	return c.Apply(unary, "cI:Ie", ctx, request)
}

func connectCall(caller *call, client value) value {
	send := caller.Func(func(c *call) value {
		ctx, http := c.Arg(0), c.Get(client, clientField)
		if c.IsUsers(http) || c.Seen(http) && mayLimit(c, c.Get(http, "Transport")) {
			ctx = c.Contexts.Obscure(ctx)
		}
		outcome := c.Perform(effects.Op{
			Protocol: trace.GRPC, Context: c.Contexts.ThroughClient(ctx, abs.Unbox(http), "Timeout"), Target: []value{c.Get(client, addressField)},
			Payload: []value{c.Get(c.Arg(1), "Msg")}, Causes: grpcCauses, Brief: true, Peer: grpcPeer(c, client, c.Get(client, addressField)),
		})
		if outcome.Failure != nil {
			return abs.Results(abs.Zero, connectError(c, abs.Int(outcome.Failure.Code)))
		}
		return abs.Results(c.Make.Reply(ir.Pointer), c.Make.Reply(ir.Error))
	})
	return connectIntercepted(caller, client, send, caller.Arg(1), caller.Arg(2))
}

// connectServe runs a unary handler, whose client may have sent a deadline. Those of
// streams are run as callbacks.
func connectServe(c *call) value {
	if handler := c.Get(c.Arg(0), "handler"); abs.IsFunc(handler) {
		procedure := c.Get(c.Arg(0), "procedure")
		c.Servers.Route(c, c.Arg(0), effects.Pattern{Name: patternOf(procedure), RPC: rpcOf(procedure)}, func() {
			connectIntercepted(c, c.Arg(0), handler, c.Contexts.Sent(requestContext(c, c.Arg(2))), c.Make.Input(ir.Pointer))
		})
	}
	return nil
}

func connectError(c *call, code value, wraps ...value) value {
	typed := c.NewWith(connectPath+":Error", fields{"<code>": code})
	return c.NewError(abs.Error{Tag: connectCodeTag, Detail: code, Wraps: wraps, Types: fields{"*" + connectPath + ":Error": typed}})
}
