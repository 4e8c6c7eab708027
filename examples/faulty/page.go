package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// page shows a product, within a second.
func (s *shop) page(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	reviews, err := s.reviews(ctx, r.FormValue("item"))
	if err != nil {
		http.Error(w, "no reviews", http.StatusBadGateway)
		return
	}
	fmt.Fprintln(w, reviews)
}

func (s *shop) reviews(ctx context.Context, item string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second) // innerdeadline
	defer cancel()
	return s.get(ctx, "/reviews?item="+url.QueryEscape(item))
}
