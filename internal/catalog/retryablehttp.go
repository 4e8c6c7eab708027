package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
)

const retryablePath = "github.com/hashicorp/go-retryablehttp"

// A retryablehttp.Request is the http.Request that it embeds.
var retryableHTTP = library{
	paths: []string{retryablePath}, network: true,
	funcs: rows{
		"*":                     plain,
		"NewClient":             builds(newRetryableClient),
		"NewRequest":            builds(func(c *call) value { return newRequest(c, c.NoContext(), c.Arg(0), c.Arg(1), c.Arg(2)) }),
		"NewRequestWithContext": builds(func(c *call) value { return newRequest(c, c.Arg(0), c.Arg(1), c.Arg(2), c.Arg(3)) }),
		"FromRequest":           builds(passes(0)),
		"Request.WithContext":   builds(func(c *call) value { return withContext(c, c.Arg(0), c.Arg(1)) }),
		"Client.Do":             talks(func(c *call) value { return retryableDo(c, c.Arg(0), c.Arg(1)) }),
		"Client.Get Client.Head Client.Post Client.PostForm": talks(func(c *call) value {
			return retryableDo(c, c.Arg(0), shorthandRequest(c, c.Args[1:]))
		}),
		"Get Head Post PostForm": talks(func(c *call) value {
			return retryableDo(c, c.Global(retryablePath+":defaultClient"), shorthandRequest(c, c.Args))
		}),
		"Client.StandardClient": builds(func(c *call) value {
			return c.NewWith(clientType, fields{"Transport": c.NewWith(retryablePath+":RoundTripper", fields{"Client": c.Arg(0)})})
		}),
		"RoundTripper.RoundTrip": talks(func(c *call) value {
			return retryableDo(c, c.Or(c.Get(c.Arg(0), "Client"), newRetryableClient(c)), c.Arg(1))
		}),
		"DefaultRetryPolicy ErrorPropagatedRetryPolicy": builds(retryablePolicy),
		"DefaultBackoff":               builds(obeysRetryAfter(retryableBackoff)),
		"LinearJitterBackoff":          builds(retryableLinear),
		"RateLimitLinearJitterBackoff": builds(obeysRetryAfter(retryableLinear)),
	},
	globals: map[string]machine.Model{"defaultClient": newRetryableClient},
	exercises: map[string]machine.Model{"Client": func(c *call) value {
		c.Name = retryablePath + ":Client.Do"
		return retryableDo(c, c.Arg(0), c.Callers(ir.Request))
	}},
}

func newRetryableClient(c *call) value {
	return c.NewWith(retryablePath+":Client", fields{
		"HTTPClient": c.New(clientType), "RetryMax": machine.Int(4),
		"RetryWaitMin": machine.Duration(time.Second), "RetryWaitMax": machine.Duration(30 * time.Second),
		"CheckRetry": c.Func(retryablePolicy), "Backoff": c.Func(obeysRetryAfter(retryableBackoff)),
	})
}

func retryablePolicy(c *call) value {
	return machine.Tuple(retriedOverHTTP(c, c.Arg(1), c.Arg(2)), machine.Zero)
}

// The arguments of a Backoff are min, max, the attempt and the response.
func retryableBackoff(c *call) value {
	n, _ := c.IntOf(c.Arg(2))
	return c.Min(c.Grow(c.Arg(0), machine.Int(2), int(n)), c.Arg(1))
}

func retryableLinear(c *call) value {
	step := c.If(c.Less(c.Arg(0), c.Arg(1)), func() value { return c.Jitter(c.Arg(1)) }, always(c.Arg(0)))
	return c.Scale(step, c.Step(c.Arg(2), 1))
}

func obeysRetryAfter(backoff machine.Model) machine.Model {
	return func(c *call) value {
		if response := c.Arg(3); response != machine.Zero {
			return c.If(statusIs(c, response, 429, 503), func() value { return c.Reply(ir.Duration) }, func() value { return backoff(c) })
		}
		return backoff(c)
	}
}

func retryableDo(c *call, client, request value) value {
	return c.OnBehalf(func() value {
		return c.Each(client, func(client value) value {
			ctx, body := requestContext(c, request), innermost(c, c.Get(request, "Body"))
			try := func() value {
				// The body is buffered, and every attempt reads it from the start.
				c.Rewind(body)
				return clientDo(c, c.Or(c.Get(client, "HTTPClient"), c.New(clientType)), request)
			}
			if !c.Seen(client) {
				return try()
			}
			again := func(result value) value {
				return machine.Result(c.Apply(c.Get(client, "CheckRetry"), "cre:be", ctx, machine.Result(result, 0), machine.Result(result, 1)), 0)
			}
			result := c.Retry(machine.Policy{
				Name: "retryablehttp", Built: c.Site(client), Client: true, Context: ctx, Attempts: c.Step(c.Get(client, "RetryMax"), 1),
				Try: try, Again: again,
				Wait: func(n int, result value) value {
					return c.Apply(c.Get(client, "Backoff"), "ddir:d", c.Get(client, "RetryWaitMin"), c.Get(client, "RetryWaitMax"), machine.Int(n), machine.Result(result, 0))
				},
			})
			// A status that is retried to the end becomes an error.
			if exhausted, known := c.Known(again(result)); exhausted && known && !c.IsSet(c.Get(client, "ErrorHandler")) {
				return machine.Tuple(machine.Zero, c.NewError(machine.Error{Wraps: []value{machine.Result(result, 1)}}))
			}
			return result
		})
	})
}
