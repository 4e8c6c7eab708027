package joints

import (
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"
)

func TwoRoutesThroughOneProxy(target *url.URL) error {
	proxy := httputil.NewSingleHostReverseProxy(target) // want notimeout/joint `this proxy can wait forever`
	mux := http.NewServeMux()
	mux.HandleFunc("/a", func(w http.ResponseWriter, r *http.Request) { proxy.ServeHTTP(w, r) }) // want notimeout/context
	mux.HandleFunc("/b", func(w http.ResponseWriter, r *http.Request) { proxy.ServeHTTP(w, r) }) // want notimeout/context
	return (&http.Server{Handler: mux, ReadHeaderTimeout: time.Second}).ListenAndServe()         // want notimeout/fine
}
