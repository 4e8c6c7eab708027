// Package peers makes clients.
package peers

import (
	"net/http"
	"time"
)

func Patient() *http.Client { return &http.Client{} }

func Brisk() *http.Client { return &http.Client{Timeout: time.Second} }

func Idle() *http.Client { return &http.Client{} }
