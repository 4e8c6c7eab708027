package ants

import (
	"net/http"
	"time"

	"github.com/panjf2000/ants/v2"
)

var limited = &http.Client{Timeout: 5 * time.Second}

func DefaultPool(urls []string) {
	for _, url := range urls { // want nobulkhead/fan-out
		ants.Submit(func() { limited.Get(url) }) // want notimeout/fine
	}
}

func LimitedPool(urls []string) {
	p, _ := ants.NewPool(8)
	for _, url := range urls { // want nobulkhead/fine
		p.Submit(func() { http.Get(url) }) // want notimeout/call
	}
}

func WithFunc(urls []string) {
	p, _ := ants.NewPoolWithFunc(8, func(url any) { http.Get(url.(string)) }) // want notimeout/call
	for _, url := range urls {                                                // want nobulkhead/fine
		p.Invoke(url)
	}
}
