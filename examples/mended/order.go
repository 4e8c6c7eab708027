package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/resilint/resilint/resil"
)

// order charges for an item, if the shop is open.
func (s *shop) order(w http.ResponseWriter, r *http.Request) {
	if _, err := s.get(r.Context(), "/open"); err != nil {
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
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, s.backend+"/charge", strings.NewReader(item))
	if err != nil {
		return "", err
	}
	req.Header.Set("Idempotency-Key", resil.NewIdempotencyKey())
	return s.send(req)
}
