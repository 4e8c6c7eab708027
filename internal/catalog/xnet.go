package catalog

// xHTTP2 has a transport that behaves like net/http's.
var xHTTP2 = library{
	paths: []string{"golang.org/x/net/http2"}, network: true, plain: true,
	funcs: rows{"*": plain, "Transport.RoundTrip": httpClientRows["Transport.RoundTrip"]},
}

// xNet is parsers and protocol machinery.
var xNet = library{
	paths:  []string{"golang.org/x/net/..."},
	except: []string{"golang.org/x/net/context/ctxhttp", "golang.org/x/net/proxy", "golang.org/x/net/websocket"},
	plain:  true,
	funcs:  rows{"*": plain, "LimitListener": builds(passes(0))},
}
