package reverseproxy

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	"fixtures/libraries/reverseproxy/logged"
)

func serve(h http.Handler) error {
	return (&http.Server{Handler: h, ReadHeaderTimeout: time.Second}).ListenAndServe() // want notimeout/fine notimeout/unknown
}

func Open(target *url.URL) error {
	proxy := httputil.NewSingleHostReverseProxy(target)
	return serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		proxy.ServeHTTP(w, r) // want notimeout/context `ReverseProxy.* give the proxy a Transport that has a ResponseHeaderTimeout$`
	}))
}

func OpenTransport(target *url.URL) error {
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = &http.Transport{TLSHandshakeTimeout: time.Second} // want notimeout/client `set its ResponseHeaderTimeout$`
	return serve(proxy)
}

func WaitsASecondForHeaders(target *url.URL) error {
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport = &http.Transport{ResponseHeaderTimeout: time.Second}
	return serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		proxy.ServeHTTP(w, r) // want notimeout/fine
	}))
}

func BehindMiddleware(target *url.URL) error {
	proxy := httputil.NewSingleHostReverseProxy(target) // want notimeout/context `ReverseProxy`
	return serve(logged.Requests(proxy))
}

func Limited(target *url.URL) error {
	proxy := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }}
	return serve(http.TimeoutHandler(proxy, time.Second, ""))
}

func Streaming(target *url.URL) error {
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.FlushInterval = -1
	return serve(proxy)
}
