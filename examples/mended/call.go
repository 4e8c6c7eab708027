package main

import (
	"context"
	"io"
	"net/http"

	"github.com/resilint/resilint/resil"
)

// get returns the text at a path of the gateway.
func (s *shop) get(ctx context.Context, path string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, s.backend+path, nil)
	if err != nil {
		return "", err
	}
	return s.send(req)
}

func (s *shop) send(req *http.Request) (string, error) {
	resp, err := s.client.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	if err := resil.CheckResponse(resp); err != nil {
		return "", err
	}
	text, err := io.ReadAll(resp.Body)
	return string(text), err
}
