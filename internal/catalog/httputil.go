package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/trace"
)

var stdHTTPUtil = library{
	paths: []string{"net/http/httputil"}, network: true,
	funcs: rows{
		"*":                         plain,
		"NewSingleHostReverseProxy": builds(func(c *call) value { return c.New("net/http/httputil:ReverseProxy") }),
		"ClientConn.Do ClientConn.Read ClientConn.Write ServerConn.Read ServerConn.Write": notModelled,
		"ReverseProxy.ServeHTTP": talks(reverseProxy),
	},
}

// proxyField holds the proxy that sends a request.
const proxyField = abs.Transient + "proxy"

// reverseProxy sends the request on under its own context, which the user's hooks may replace.
func reverseProxy(c *call) value {
	proxy, out := c.Arg(0), c.Clone(c.Arg(2))
	if director := c.Get(proxy, "Director"); abs.IsFunc(director) {
		c.Apply(director, "q:", out)
	}
	if rewrite := c.Get(proxy, "Rewrite"); abs.IsFunc(rewrite) {
		pair := c.NewWith("net/http/httputil:ProxyRequest", fields{"In": c.Arg(2), "Out": out})
		c.Apply(rewrite, "p:", pair)
		out = c.Get(pair, "Out")
	}
	// A proxy that flushes as it copies is there to pass streams on.
	if !c.Seen(proxy) || abs.IsSet(c.Get(proxy, "FlushInterval")) {
		out = withContext(c, out, c.Contexts.Obscure(requestContext(c, out)))
	}
	c.Set(out, proxyField, proxy)
	result := c.Handle(proxy, func() value {
		return c.Each(c.Get(proxy, "Transport"), func(transport value) value { return relay(c, transport, out) })
	})
	c.Net.UseAnswer(abs.Result(result, 0), trace.UseStreams)
	return nil
}

// relay sends a proxy's request. The answer may be of any length and its client can hang up,
// so a limit on the wait for its headers is the one that fits.
func relay(c *call, transport, request value) value {
	if abs.TypeOf(transport) == transportType && c.Seen(transport) {
		request = withContext(c, request, c.Contexts.ThroughClient(requestContext(c, request), transport, "ResponseHeaderTimeout"))
	}
	return roundTrip(c, transport, request)
}
