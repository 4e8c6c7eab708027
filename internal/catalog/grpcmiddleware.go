package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

const (
	grpcInterceptorsPath = "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors"
	grpcRetryPath        = grpcInterceptorsPath + "/retry"
)

var grpcTimeout = library{
	paths: []string{grpcInterceptorsPath + "/timeout"},
	funcs: rows{"UnaryClientInterceptor": builds(func(maker *call) value {
		settings := maker.New("")
		maker.Set(settings, "Timeout", maker.Arg(0))
		return maker.Func(func(c *call) value { return invokeNext(c, c.Contexts.ThroughClient(c.Arg(0), settings, "Timeout")) })
	})},
}

// The last argument of a BackoffFunc is the attempt, counted from 1.
var grpcRetry = library{
	paths: []string{grpcRetryPath},
	funcs: rows{
		"*":                   plain,
		"WithOnRetryCallback": ignoredOption,
		"WithMax":             option("max"),
		"Disable":             optionFunc(func(c *call, options value, _ []value) { c.Set(options, "max", abs.Int(0)) }),
		"WithBackoff":         option("backoff"),
		"WithPerRetryTimeout": option("timeout"),
		"WithRetriable":       option("retriable"),
		"WithCodes": optionFunc(func(c *call, options value, args []value) {
			c.Set(options, "retriable", c.Func(func(c *call) value { return hasCode(c, c.Arg(0), c.Elements(args[0])...) }))
		}),
		"BackoffLinear BackoffLinearWithJitter":                                               grpcBackoff(1),
		"BackoffExponential BackoffExponentialWithJitter BackoffExponentialWithJitterBounded": grpcBackoff(2),
		"UnaryClientInterceptor": builds(func(maker *call) value {
			options := maker.NewWith("", fields{
				"backoff":   maker.Func(func(c *call) value { return c.Numbers.Jitter(abs.Duration(50 * time.Millisecond)) }),
				"retriable": maker.Func(func(c *call) value { return hasCode(c, c.Arg(0), codeUnavailable, codeResourceExhausted) }),
			})
			if !applyOptions(maker, options, maker.Arg(0)) {
				return nil
			}
			return maker.Func(func(c *call) value { return grpcRetryUnary(c, c.Clone(options)) })
		}),
	},
}

// grpcBackoff makes a BackoffFunc from a wait and, if it is given them, a jitter and a cap.
func grpcBackoff(factor int) row {
	return builds(func(maker *call) value {
		return maker.Func(func(c *call) value {
			attempt, known := abs.IntOf(c.Last())
			if !known {
				return c.Make.Unknown(ir.Duration)
			}
			wait := c.Numbers.Grow(maker.Arg(0), abs.Int(factor), int(attempt)-1)
			if abs.IsSet(maker.Arg(2)) {
				wait = c.Numbers.Min(wait, maker.Arg(2))
			}
			if abs.IsSet(maker.Arg(1)) {
				return c.Numbers.Jitter(wait)
			}
			return wait
		})
	})
}

func grpcRetryUnary(c *call, options value) value {
	for _, option := range c.Elements(c.Last()) {
		if ir.PackageOf(abs.FuncName(option)) == grpcRetryPath {
			c.Apply(option, "p:", options)
		}
	}
	ctx, timeout := c.Arg(0), c.Get(options, "timeout")
	// Without WithMax it does nothing, not even apply WithPerRetryTimeout.
	if !abs.IsSet(c.Get(options, "max")) {
		return invokeNext(c, ctx)
	}
	return c.Net.Retry(effects.Policy{
		Name: "go-grpc-middleware", Built: c.Site(options), Client: true, Context: ctx, Attempts: c.Get(options, "max"),
		Try: func() value {
			if abs.IsSet(timeout) {
				return invokeNext(c, c.Contexts.ThroughClient(ctx, options, "timeout"))
			}
			return invokeNext(c, ctx)
		},
		Again: func(err value) value {
			return c.If(abs.Failed(err), func() value {
				timedOut := abs.All(abs.Bool(abs.IsSet(timeout)), hasCode(c, err, codeDeadlineExceeded))
				return abs.Any(timedOut, c.Apply(c.Get(options, "retriable"), "e:b", err))
			}, always(abs.False))
		},
		Wait: func(n int, _ value) value {
			return c.Apply(c.Get(options, "backoff"), "ci:d", ctx, c.Numbers.Step(abs.Int(n), 1))
		},
	})
}
