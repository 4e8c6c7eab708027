package main

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

// cart shows the price of each item.
func (s *shop) cart(w http.ResponseWriter, r *http.Request) {
	items := r.URL.Query()["item"]
	prices := make([]string, len(items))
	var wg sync.WaitGroup
	for i, item := range items {
		wg.Go(func() { prices[i] = s.price(r.Context(), item) }) // nobulkhead
	}
	wg.Wait()
	fmt.Fprintln(w, strings.Join(prices, "\n"))
}

func (s *shop) price(ctx context.Context, item string) string {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for attempt := 0; ; attempt++ {
		price, err := s.get(ctx, "/price?item="+url.QueryEscape(item)) // retrylogical, nobreaker
		if err == nil {
			return price
		}
		if attempt == 2 || !pause(ctx, attempt) {
			return "no price"
		}
	}
}
