package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
)

// order charges for an item, if the shop is open.
func (s *shop) order(w http.ResponseWriter, r *http.Request) {
	if _, err := s.get(context.Background(), "/open"); err != nil { // lostdeadline
		http.Error(w, "not open", http.StatusBadGateway)
		return
	}
	receipt, err := s.charge(r.Context(), r.FormValue("item"))
	if err != nil {
		http.Error(w, "not charged", http.StatusBadGateway)
		return
	}
	fmt.Fprintln(w, receipt)
}

func (s *shop) charge(ctx context.Context, item string) (string, error) {
	for attempt := 0; ; attempt++ {
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.backend+"/charge", strings.NewReader(item)) // unsaferetry
		if err != nil {
			return "", err
		}
		resp, err := s.client.Do(req) // nobreaker
		if err == nil {
			defer resp.Body.Close()
			return read(resp)
		}
		if attempt == 2 || !pause(ctx, attempt) {
			return "", err
		}
	}
}
