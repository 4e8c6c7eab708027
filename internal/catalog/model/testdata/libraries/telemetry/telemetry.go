// Package telemetry has handlers and transports in wrappers that only measure.
package telemetry

import (
	"context"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
)

type limiting struct{}

func (limiting) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(req.Context(), time.Second)
	defer cancel()
	return http.DefaultTransport.RoundTrip(req.WithContext(ctx)) // want notimeout/fine
}

func TracedWithoutLimit() {
	(&http.Client{Transport: otelhttp.NewTransport(nil)}).Get("http://stock") // want notimeout/client
}

func TracedAroundALimit() {
	(&http.Client{Transport: otelhttp.NewTransport(limiting{})}).Get("http://stock") // want notimeout/fine
}

func CountedAndTracedAroundALimit() {
	transport := promhttp.InstrumentRoundTripperCounter(nil, otelhttp.NewTransport(limiting{}))
	(&http.Client{Transport: transport}).Get("http://stock") // want notimeout/fine
}

func SendsThroughTheWrapperItself() {
	req, _ := http.NewRequest(http.MethodGet, "http://stock", nil)
	otelhttp.NewTransport(limiting{}).RoundTrip(req)
}

func CallsTheWrapperAsAFunction() {
	promhttp.InstrumentRoundTripperCounter(nil, http.DefaultTransport)(&http.Request{}) // want notimeout/unknown
}

func stock(_ http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "http://stock", nil)
	http.DefaultClient.Do(req) // want notimeout/context `the server puts no deadline`
}

func ServesAMeasuredRouter() error {
	router := http.NewServeMux()
	router.HandleFunc("/stock", stock)
	handler := promhttp.InstrumentHandlerCounter(nil, promhttp.InstrumentHandlerDuration(nil, router))
	return (&http.Server{Handler: handler, ReadHeaderTimeout: time.Second}).ListenAndServe() // want notimeout/fine
}
