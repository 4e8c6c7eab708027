package main

import (
	"context"
	"io"
	"math/rand/v2"
	"net/http"
	"time"
)

// A statusError is an answer other than 200.
type statusError int

func (e statusError) Error() string { return http.StatusText(int(e)) }

// get returns the text at a path of the gateway.
func (s *shop) get(ctx context.Context, path string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.backend+path, nil)
	if err != nil {
		return "", err
	}
	resp, err := s.client.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	return read(resp)
}

func read(resp *http.Response) (string, error) {
	if resp.StatusCode != http.StatusOK {
		return "", statusError(resp.StatusCode)
	}
	text, err := io.ReadAll(resp.Body)
	return string(text), err
}

// pause backs off with jitter, and reports whether ctx is still live.
func pause(ctx context.Context, attempt int) bool {
	select {
	case <-time.After(rand.N(100 * time.Millisecond << attempt)):
		return true
	case <-ctx.Done():
		return false
	}
}
