package catalog

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const (
	clientType    = "net/http:Client"
	transportType = "net/http:Transport"
	requestType   = "net/http:Request"
	responseType  = "net/http:Response"
	headerType    = "net/http:Header"
	waitsField    = "<long poll>"
)

var stdHTTP = library{
	paths: []string{"net/http"}, network: true,
	classes: map[string]ir.Class{"*Request": ir.Request, "*Response": ir.Response, "Handler": ir.Handler, "HandlerFunc": ir.Handler},
	funcs:   with(rows{"*": plain, "StatusText CanonicalHeaderKey DetectContentType ParseTime": pure}, httpClientRows, httpRequestRows, httpServerRows),
	globals: map[string]effects.Model{
		"DefaultClient":    func(c *call) value { return c.NewDefault(clientType) },
		"DefaultTransport": plainTransport,
		"DefaultServeMux":  func(c *call) value { return c.New(muxType) },
		"NoBody":           func(*call) value { return abs.Zero },
	},
	exercises: map[string]effects.Model{"Client": exerciseClient, "ServeMux": exerciseHandler, "Server": exerciseServer},
}

var httpClientRows = rows{
	"Client.Do": talks(func(c *call) value { return clientDo(c, c.Arg(0), c.Arg(1)) }),
	"Client.Get Client.Head Client.Post Client.PostForm": talks(func(c *call) value {
		return clientDo(c, c.Arg(0), shorthandRequest(c, c.Args[1:]))
	}),
	"Get Head Post PostForm": talks(func(c *call) value {
		return clientDo(c, c.Global("net/http:DefaultClient"), shorthandRequest(c, c.Args))
	}),
	"Transport.RoundTrip":                          talks(func(c *call) value { return send(c, c.Arg(0), c.Arg(1)) }),
	"RoundTripper.RoundTrip":                       talks(func(c *call) value { return send(c, c.Arg(0), c.Arg(1)) }),
	"NewFileTransport NewFileTransportFS":          builds(func(c *call) value { return c.New("net/http:fileTransport") }),
	"fileTransport.RoundTrip":                      does(func(*call) value { return nil }),
	"Transport.NewClientConn ClientConn.RoundTrip": notModelled,
	"Transport.Clone":                              builds(func(c *call) value { return c.Clone(c.Arg(0)) }),
	"ReadResponse ReadRequest":                     talks(reads),
}

var httpRequestRows = rows{
	"NewRequest":            builds(func(c *call) value { return newRequest(c, c.Contexts.None(), c.Arg(0), c.Arg(1), c.Arg(2)) }),
	"NewRequestWithContext": builds(func(c *call) value { return newRequest(c, c.Arg(0), c.Arg(1), c.Arg(2), c.Arg(3)) }),
	"Request.Context":       does(func(c *call) value { return requestContext(c, c.Arg(0)) }),
	"Request.WithContext":   builds(func(c *call) value { return withContext(c, c.Arg(0), c.Arg(1)) }),
	"Request.Clone": builds(func(c *call) value {
		clone := withContext(c, c.Arg(0), c.Arg(1))
		c.Set(clone, "Header", c.Clone(c.Get(clone, "Header")))
		return clone
	}),
	"Request.SetBasicAuth Request.AddCookie": does(func(c *call) value {
		setHeader(c, c.Get(c.Arg(0), "Header"), abs.Text("Authorization"), c.Computed(ir.String, c.Args[1:]...))
		return nil
	}),
	"Request.FormValue Request.PostFormValue Request.PathValue Request.UserAgent Request.Referer Request.Cookie Request.BasicAuth": pure,
	"Header.Set Header.Add": does(func(c *call) value {
		setHeader(c, c.Arg(0), c.Arg(1), c.Arg(2))
		return nil
	}),
	"Header.Get Header.Values": computes(func(c *call) value {
		if name, _ := abs.TextOf(c.Arg(1)); keyHeader.MatchString(name) {
			c.Servers.ReadsKey()
		}
		v := c.Get(c.Arg(0), headerField(c.Arg(1)))
		if name, complete := abs.TextOf(c.Arg(1)); complete && pushbackHeader.MatchString(name) && c.Net.IsPlainFailure(v) {
			return abs.Zero
		} else if !complete || v == abs.Zero && c.Out != "s" {
			return c.Computed(c.Out.At(0), c.Args...)
		}
		return abs.Classed(v, c.Out.At(0))
	}),
	"Header.Clone":   computes(func(c *call) value { return c.Clone(c.Arg(0)) }),
	"MaxBytesReader": does(wraps(1)),
}

func plainTransport(c *call) value { return abs.Box("*"+transportType, c.New(transportType)) }

func requestContext(c *call, request value) value {
	ctx := c.Get(request, effects.ContextField)
	if ctx == abs.Zero {
		return c.Contexts.None()
	}
	return ctx
}

func withContext(c *call, request, ctx value) value {
	clone := c.Clone(request)
	c.Set(clone, effects.ContextField, ctx)
	return clone
}

func headerField(name value) string {
	if text, known := abs.TextOf(name); known {
		name = abs.Text(strings.ToLower(text))
	}
	return abs.EntryField(name)
}

// A headerPurpose is what the name of a request's header says that it carries.
type headerPurpose struct{ key, marker, credential bool }

type headerName string

func purposeOf(c *call, name string) headerPurpose {
	return effects.Remember(c, headerName(name), func() headerPurpose {
		return headerPurpose{keyHeader.MatchString(name), markerHeader.MatchString(name), credentialHeader.MatchString(name)}
	})
}

func setHeader(c *call, header, name, v value) {
	if text, _ := abs.TextOf(name); purposeOf(c, text).key {
		v = abs.AsKey(v)
	}
	c.Set(header, headerField(name), v)
}

func newRequest(c *call, ctx, method, url, body value) value {
	request := c.NewWith(requestType, fields{
		effects.ContextField: ctx, "Method": method, "URL": c.Make.Spelt(c.Computed(ir.Pointer, url), spellingOf(url)), "Header": c.New(headerType),
	})
	if text, _ := abs.TextOf(url); trace.AsksToWait(text) {
		c.Set(request, waitsField, abs.True)
	}
	if abs.IsSet(abs.Concrete(body)) {
		c.Set(request, "Body", c.NewWith(wrapperType, fields{innerField: body}))
		c.Set(request, "ContentLength", c.Make.Setting(ir.Int))
		content := c.Get(body, contentField)
		c.Set(request, "GetBody", c.Func(func(c *call) value { return c.NewWith(bufferType, fields{contentField: content}) }))
	}
	return request
}

// shorthandRequest makes the request of Get, Head, Post or PostForm from its arguments.
func shorthandRequest(c *call, args []value) value {
	method, body := strings.TrimSuffix(strings.ToUpper(ir.BaseName(c.Name)), "FORM"), abs.Zero
	switch len(args) {
	case 2:
		body = c.NewWith(bufferType, fields{contentField: args[1]})
	case 3:
		body = args[2]
	}
	return newRequest(c, c.Contexts.None(), abs.Text(method), args[0], body)
}

// clientDo is http.Client.Do. The Timeout covers all that the transport does.
func clientDo(c *call, client, request value) value {
	return c.OnBehalf(func() value {
		return c.Each(client, func(client value) value {
			limited := withContext(c, request, c.Contexts.ThroughClient(requestContext(c, request), client, "Timeout"))
			return roundTrip(c, c.Get(client, "Transport"), limited)
		})
	})
}

// throughHTTPClient returns ctx as limited by the client through which an SDK sends.
func throughHTTPClient(c *call, ctx, client value) value {
	limited := c.Contexts.ThroughClient(ctx, client, "Timeout")
	if c.Seen(client) && mayLimit(c, c.Get(client, "Transport")) {
		return c.Contexts.Obscure(limited)
	}
	return limited
}

// mayLimit reports whether a transport that an SDK sends through may give its requests a deadline.
func mayLimit(c *call, transport value) bool {
	return c.IsUsers(transport) && !c.Net.LeavesOpen(func() {
		roundTrip(c, transport, newRequest(c, c.Contexts.Background(), abs.Text("GET"), c.Make.Setting(ir.String), abs.Zero))
	})
}

// roundTrip sends a request through a RoundTripper, which may be nil.
func roundTrip(c *call, transport, request value) value {
	return c.Each(transport, func(transport value) value {
		switch {
		case transport == abs.Zero:
			return roundTrip(c, c.Global("net/http:DefaultTransport"), request)
		case c.IsUsers(transport) || abs.TypeOf(transport) != "":
			return c.Invoke("net/http:RoundTripper.RoundTrip", "Iq:re", transport, request)
		}
		return send(c, transport, request)
	})
}

var (
	// These are the names of headers on the wire, not of the user's variables.
	keyHeader        = regexp.MustCompile(`(?i)idempoten|dedup|repeatability`)
	markerHeader     = regexp.MustCompile(`(?i)request-?id|^if-|nonce|delivery|event-?id|message-?id`)
	pushbackHeader   = regexp.MustCompile(`(?i)retry|rate-?limit`)
	credentialHeader = regexp.MustCompile(`(?i)auth|token|cookie|key|session|csrf|^if-`)
)

// send puts a request on the wire.
func send(c *call, transport, request value) value {
	op := describeRequest(c, request)
	op.Peer = func() effects.Peer {
		return effects.Peer{RPC: twirpMethodOf(c, request), Address: urlSpelling(c, c.Get(request, "URL"))}
	}
	if c.Seen(transport) {
		describeTransport(c, &op, transport)
	}
	return respond(c, c.Perform(op), request)
}

func describeRequest(c *call, request value) effects.Op {
	body := innermost(c, abs.Newest(c.Get(request, "Body"))) // one that is replaced on some path is replaced where it matters
	r := &effects.Request{Built: c.Site(request)}
	op := effects.Op{
		Protocol: trace.HTTP, Context: requestContext(c, request), Causes: httpCauses, HTTP: r,
		Target: []value{c.Get(request, "Method"), c.Get(request, "URL")}, Payload: []value{body},
	}
	if proxy, relayed := abs.Concrete(c.Get(request, proxyField)).(*abs.Cell); relayed {
		op.Channel = proxy
	}
	if abs.IsSet(body) {
		r.Body, r.BodyUnseen = body, abs.IsUnknown(c.Get(request, "Body"))
	}
	// Of several methods, the unsafe one matters.
	for _, method := range abs.Texts(c.Get(request, "Method")) {
		if !trace.Repeats(r.Method) {
			r.Method = method
		}
	}
	op.Brief = isSmall(c, body) && c.Get(request, waitsField) != abs.True
	op.ReadOnly = trace.Reads(r.Method)
	header := c.Get(request, "Header")
	names, values, complete := c.Entries(header)
	r.KeyUnknown = !complete
	for i, name := range names {
		text, _ := abs.TextOf(values[i])
		purpose := purposeOf(c, name)
		switch r.KeyUnknown = r.KeyUnknown || purpose.marker; {
		case purpose.key:
			r.Key, r.KeySet = values[i], c.SetSite(header, abs.EntryField(abs.Text(name)))
		case purpose.credential:
			op.Credentials = append(op.Credentials, values[i])
		case strings.EqualFold(name, "Accept") && text == "text/event-stream", strings.EqualFold(name, "Upgrade"):
			op.LongLived = "an event stream"
		case !purpose.marker && abs.MarksOf(values[i])&(abs.Volatile|abs.Stepped) == 0:
			op.Options = append(op.Options, abs.Text(name), values[i])
		}
	}
	return op
}

// respond returns the response and error of an HTTP operation.
func respond(c *call, outcome effects.Outcome, request value) value {
	status, bodyErr := outcome.Status, c.Make.Reply(ir.Error)
	if cause := outcome.Failure; cause != nil {
		switch cause.Kind {
		case trace.Status:
			status = cause.Code
		case trace.BodyBroken:
			bodyErr = transportError(c, trace.Broken)
		default:
			return abs.Results(abs.Zero, transportError(c, cause.Kind))
		}
	}
	response := c.NewLike(responseType, c.Make.Reply(ir.Struct))
	body := c.NewWith(bodyType, fields{handleField: outcome.Handle, errField: bodyErr})
	c.Net.Tie(outcome.Handle, response, body)
	c.Set(response, "Body", body)
	c.Set(response, "Request", request)
	if status != 0 {
		code := abs.Int(status)
		if outcome.Failure != nil {
			code = c.Make.Told(code)
		}
		c.Set(response, effects.StatusField, code)
		c.Set(response, "Status", c.Make.Told(abs.Text(statusLine(status))))
	}
	return abs.Results(response, c.Make.Reply(ir.Error))
}

func statusLine(code int) string { return strconv.Itoa(code) + " " + statusTexts[code] }

// unresolvedHTTP is a call through something that acts as a client. The first
// argument is that something.
func unresolvedHTTP(c *call) value {
	c.Name = "net/http:Client.Do"
	request := c.ArgOf(ir.Request)
	if request == nil {
		request = newRequest(c, contextOf(c), c.Make.Setting(ir.String), c.Computed(ir.String, dataArgs(c)...), abs.Zero)
	}
	ctx := c.Contexts.ThroughClient(requestContext(c, request), c.Arg(0), "Timeout")
	return send(c, c.Make.Unknown(ir.Interface), withContext(c, request, ctx))
}

// exerciseClient sends a request through a client with a transport worth following.
func exerciseClient(c *call) value {
	if transport := c.Get(c.Arg(0), "Transport"); abs.TypeOf(transport) != "" && abs.TypeOf(transport) != transportType {
		c.Name = "net/http:Client.Do"
		clientDo(c, c.Arg(0), c.Make.Callers(ir.Request))
	}
	return nil
}

// statusIs reports whether the status of a response is one of the codes.
func statusIs(c *call, response value, codes ...int) value {
	is := abs.False
	for _, code := range codes {
		is = abs.Any(is, abs.Equal(c.Get(response, effects.StatusField), abs.Int(code)))
	}
	return is
}

// retriedOverHTTP reports a transport error, a 429, or a 5xx other than 501.
func retriedOverHTTP(c *call, response, err value) value {
	return c.If(abs.Failed(err), always(abs.True), func() value {
		serverError := abs.All(abs.Less(abs.Int(499), c.Get(response, effects.StatusField)), abs.Not(statusIs(c, response, 501)))
		return abs.Any(statusIs(c, response, 429), serverError)
	})
}
