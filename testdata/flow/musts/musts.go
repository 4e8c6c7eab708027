// Package musts gets its clients through a generic helper that is not read.
package musts

import (
	"net/http"
	"time"

	"rig/must"
)

func open(timeout time.Duration) (*http.Client, error) { return &http.Client{Timeout: timeout}, nil } // want notimeout/client

func Limited() { must.Return(open(time.Second)).Get("http://a/") } // want notimeout/fine

func Unlimited() { must.Return(open(0)).Get("http://a/") }
