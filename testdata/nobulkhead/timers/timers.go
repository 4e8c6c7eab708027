package timers

import (
	"net/http"
	"time"
)

var hooks = &http.Client{Timeout: time.Second}

func OneForEachItem(urls []string) {
	for _, url := range urls { // want nobulkhead/fan-out
		time.AfterFunc(time.Second, func() { hooks.Get(url) })
	}
}

func OneAtATime(urls []string) {
	var pending *time.Timer
	for _, url := range urls { // want nobulkhead/unknown
		if pending != nil {
			pending.Stop()
		}
		pending = time.AfterFunc(time.Second, func() { hooks.Get(url) })
	}
}
