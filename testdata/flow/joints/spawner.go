package joints

import (
	"net/http"
	"time"
)

var announcer = &http.Client{Timeout: time.Second}

func announce(url string) {
	go func() { announcer.Get(url) }() // want nobulkhead/joint notimeout/fine
}

func AnnounceAdded(urls []string) {
	for _, url := range urls { // want nobulkhead/fan-out
		announce(url)
	}
}

func AnnounceRemoved(urls []string) {
	for _, url := range urls { // want nobulkhead/fan-out
		announce(url)
	}
}
