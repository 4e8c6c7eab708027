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

// maxLookups is the most prices that one cart asks for at a time.
const maxLookups = 8

// cart shows the price of each item.
func (s *shop) cart(w http.ResponseWriter, r *http.Request) {
	items := r.URL.Query()["item"]
	prices := make([]string, len(items))
	slots := make(chan struct{}, maxLookups)
	var wg sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		wg.Go(func() {
			defer func() { <-slots }()
			prices[i] = s.price(r.Context(), item)
		})
	}
	wg.Wait()
	fmt.Fprintln(w, strings.Join(prices, "\n"))
}

func (s *shop) price(ctx context.Context, item string) string {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	price, err := s.get(ctx, "/price?item="+url.QueryEscape(item))
	if err != nil {
		return "no price"
	}
	return price
}
