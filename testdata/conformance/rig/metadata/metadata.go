// Package metadata stands for a third party's library that takes no context, and has a transport beside its calls.
package metadata

import (
	"net/http"
	"time"
)

// Token asks a server for a token.
func Token() error {
	_, err := (&http.Client{Timeout: time.Second}).Get("http://metadata.test/token")
	return err
}

// A Transport carries the requests of others.
type Transport struct{}

// RoundTrip implements http.RoundTripper.
func (Transport) RoundTrip(r *http.Request) (*http.Response, error) {
	return http.DefaultTransport.RoundTrip(r)
}
