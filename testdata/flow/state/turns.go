package state

import (
	"context"
	"net/http"
	"net/url"
	"time"
)

func LaterPagesLoseTheDeadline(address string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	for {
		resp, err := http.DefaultClient.Do(req) // want notimeout/call
		if err != nil || resp.Header.Get("Next") == "" {
			return
		}
		req, _ = http.NewRequest(http.MethodGet, resp.Header.Get("Next"), nil)
	}
}

func LaterPagesKeepIt(address string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	for {
		resp, err := http.DefaultClient.Do(req) // want notimeout/fine
		if err != nil || resp.Header.Get("Next") == "" {
			return
		}
		req, _ = http.NewRequestWithContext(ctx, http.MethodGet, resp.Header.Get("Next"), nil)
	}
}

func proxied(proxy string) *http.Client {
	address, err := url.Parse(proxy)
	if err != nil {
		return &http.Client{} // want notimeout/client
	}
	return &http.Client{Timeout: time.Second, Transport: &http.Transport{Proxy: http.ProxyURL(address)}}
}

func FallsBackWithoutALimit(proxy string) { proxied(proxy).Get("https://stock.example") } // want notimeout/fine

func FallsBackWithOne(proxy string) {
	client := &http.Client{Timeout: time.Second}
	if _, err := url.Parse(proxy); err != nil {
		client = new(http.Client)
		if client.Timeout = time.Second; proxy != "" {
			client.Timeout = time.Minute
		}
	}
	client.Get("https://stock.example") // want notimeout/fine
}
