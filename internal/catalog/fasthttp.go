package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
	"github.com/resilint/resilint/internal/model"
)

const fasthttpPath = "github.com/valyala/fasthttp"

// Only the client is modelled. A server's handlers are run as callbacks.
var fasthttp = library{
	paths: []string{fasthttpPath + "/..."}, network: true,
	funcs: rows{
		"*":                       plain,
		"AcquireRequest":          builds(func(c *call) value { return c.New(fasthttpPath + ":Request") }),
		"AcquireResponse":         builds(func(c *call) value { return c.New(fasthttpPath + ":Response") }),
		"RequestHeader.SetMethod": sets("Method"),
		"Request.SetTimeout":      sets("<timeout>"),
		"Response.StatusCode":     computes(gets("<response>", machine.StatusField)),
		"Response.*":              does(func(c *call) value { return c.Answer(c.Reply(ir.Error)) }),
		"ResponseHeader.*":        does(func(c *call) value { return c.Answer(c.Reply(ir.Error)) }),
		"Request.SetRequestURI Request.SetRequestURIBytes Request.SetHost Request.SetBody Request.SetBodyRaw Request.SetBodyString " +
			"Request.SetBodyStream RequestHeader.SetRequestURI": does(func(c *call) value {
			c.Set(c.Arg(0), "<"+ir.BaseName(c.Name)+">", c.Arg(1))
			return nil
		}),
	},
	rest: func(name string, _ ir.Classes) (row, bool) {
		owner, function, isMethod := strings.Cut(name, ".")
		if !isMethod {
			owner, function = "", name
		}
		if owner != "" && owner != "Client" && owner != "HostClient" {
			return row{}, false
		}
		switch function {
		case "Do", "DoRedirects", "DoTimeout", "DoDeadline":
			return fasthttpCall(isMethod, fasthttpDo), true
		case "Get", "GetTimeout", "GetDeadline", "Post":
			return fasthttpCall(isMethod, fasthttpFetch), true
		}
		return row{}, false
	},
	globals: map[string]machine.Model{"defaultClient": func(c *call) value { return c.New(fasthttpPath + ":Client") }},
}

// fasthttpCall gives send the client, the other arguments, and the call's own limit or Zero.
func fasthttpCall(isMethod bool, send func(c *call, client value, args []value, limit value) value) row {
	return talks(func(c *call) value {
		limit := machine.Zero
		if strings.HasSuffix(c.Name, "Timeout") || strings.HasSuffix(c.Name, "Deadline") {
			limit = c.Last()
		}
		if isMethod {
			return send(c, c.Arg(0), c.Args[1:], limit)
		}
		return send(c, c.Global(fasthttpPath+":defaultClient"), c.Args, limit)
	})
}

func fasthttpDo(c *call, client value, args []value, limit value) value {
	request := args[0]
	method, known := c.TextOf(c.Or(c.Get(request, "Header", "Method"), machine.Text("GET")))
	if !known {
		method = ""
	}
	if timeout := c.Get(request, "<timeout>"); limit == machine.Zero && c.Seen(request) && c.IsSet(timeout) {
		limit = timeout
	}
	result := fasthttpSend(c, client, method, request, limit)
	c.Set(args[1], "<response>", machine.Result(result, 0))
	return machine.Result(result, 1)
}

func fasthttpFetch(c *call, client value, args []value, limit value) value {
	method := "GET"
	if ir.BaseName(c.Name) == "Post" {
		method = "POST"
	}
	result := fasthttpSend(c, client, method, c.NewWith(fasthttpPath+":Request", fields{"<SetRequestURI>": args[1]}), limit)
	return machine.Tuple(c.Get(machine.Result(result, 0), machine.StatusField), c.Reply(ir.Slice), machine.Result(result, 1))
}

// fasthttpSend returns an http.Response and an error. The limit spans the client's
// own retries, and its ReadTimeout applies to each.
func fasthttpSend(c *call, client value, method string, request, limit value) value {
	// No form of the call takes a context, so none is missed once it has a limit.
	ctx := c.Unknown(ir.Context)
	if limit != machine.Zero {
		ctx = c.WithLimit(ctx, model.LimitContext, limit)
	} else if c.Seen(request) && !anySet(c, client, "ReadTimeout", "Transport", "ConfigureClient") {
		ctx = c.NoContext()
	}
	try := func() value {
		return respond(c, c.Perform(machine.Op{
			Protocol: model.HTTP, Context: c.ThroughClient(ctx, client, "ReadTimeout"), Pooled: model.Fine, Target: []value{request},
			Causes: fasthttpCauses, HTTP: &machine.Request{Method: method, KeyUnknown: true, Built: c.Site(request)},
		}), machine.Zero)
	}
	if anySet(c, client, "RetryIf", "RetryIfErr", "RetryIfErrUpstream") || anySet(c, request, "<SetBodyStream>") || !slices.Contains([]string{"GET", "HEAD", "PUT", "QUERY"}, method) {
		return try()
	}
	return c.Retry(machine.Policy{
		Name: "fasthttp", Built: c.Site(client), Client: true, Builtin: true, Attempts: c.Or(c.Get(client, "MaxIdemponentCallAttempts"), machine.Int(5)), Try: try,
		Again: func(result value) value {
			// A failed dial is not tried again, and a timeout only if it was not the whole call's.
			err := machine.Result(result, 1)
			return c.Any(failedAs(c, err, model.Broken), c.All(failedAs(c, err, model.TimedOut), machine.Bool(limit == machine.Zero)))
		},
		Wait: func(int, value) value { return machine.Duration(0) },
	})
}

// fasthttpCauses lack a failed read of the body, which is read before a call returns.
var fasthttpCauses = slices.DeleteFunc(slices.Clone(httpCauses), func(cause model.Cause) bool { return cause.Kind == model.BodyBroken })
