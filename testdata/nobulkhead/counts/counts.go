// Package counts has loops whose turns are counted.
package counts

import (
	"net/http"
	"strconv"
	"sync"
	"time"
)

var client = &http.Client{Timeout: time.Second}

func PagesThatTheServerCounts(base string) {
	resp, err := client.Head(base)
	if err != nil {
		return
	}
	last, _ := strconv.Atoi(resp.Header.Get("Last-Page"))
	for page := 1; page <= last; page++ { // want nobulkhead/fan-out
		go client.Head(base + strconv.Itoa(page))
	}
}

func FourPages(base string) {
	for page := 1; page <= 4; page++ {
		go client.Head(base + strconv.Itoa(page))
	}
}

func WorkerThatTicks(tenants <-chan string) {
	for tenant := range tenants {
		go func() {
			for {
				time.Sleep(time.Minute)
				go client.Head(tenant)
			}
		}()
	}
}

func MutexForEachItem(urls []string) {
	for _, u := range urls { // want nobulkhead/fan-out
		go func() {
			var mu sync.Mutex
			mu.Lock()
			defer mu.Unlock()
			client.Head(u)
		}()
	}
}

func ChunksOfAGivenSize(urls []string, size int) {
	for i := 0; i < len(urls); i += min(size, 100) { // want nobulkhead/fan-out
		go client.Head(urls[i])
	}
}

func polite(u string) {
	if resp, err := client.Head(u); err == nil && resp.Header.Get("Remaining") == "0" {
		time.Sleep(time.Second)
	}
}

func PauseOfAnotherCall(urls []string) {
	for _, u := range urls { // want nobulkhead/fan-out
		if u == "" {
			polite("http://default/")
			continue
		}
		go client.Head(u)
	}
}

// Its choice is made from an answer and a counter, but no count of its turns.
func AsksUntilTheUserChooses(base string) {
	for attempt := 1; ; attempt++ {
		go client.Head(base)
		resp, err := client.Head(base + "/menu")
		if err != nil || resp.Header.Get("Choice")+strconv.Itoa(attempt) == "quit1" {
			return
		}
	}
}
