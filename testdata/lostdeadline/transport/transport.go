// Package transport has a transport that checks where a request goes.
package transport

import (
	"context"
	"net"
	"net/http"
	"time"
)

type guard struct{}

func (guard) RoundTrip(r *http.Request) (*http.Response, error) {
	if _, err := net.LookupIP(r.URL.Hostname()); err != nil { // want lostdeadline/omitted
		return nil, err
	}
	return http.DefaultTransport.RoundTrip(r)
}

// It is the lookup that gets no context, and not the request.
func Fetch(ctx context.Context, url string) {
	r, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	(&http.Client{Timeout: time.Second, Transport: guard{}}).Do(r) // want lostdeadline/fine
}
