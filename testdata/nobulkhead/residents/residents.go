// Package residents starts goroutines that stay, where a limit would starve the later ones.
package residents

import (
	"net/http"
	"sync"
	"time"
)

var client = &http.Client{Timeout: time.Second}

func RegistersAndRenews(services []string, stop chan struct{}) {
	for _, service := range services { // want nobulkhead/unknown `may starve`
		go func() {
			client.Head(service)
			for {
				select {
				case <-stop:
					return
				case <-time.After(time.Minute):
					client.Head(service + "/renew")
				}
			}
		}()
	}
}

func OpensAndConsumes(partitions []string, messages chan string, handle func(string)) {
	for _, partition := range partitions { // want nobulkhead/unknown
		go func() {
			client.Head(partition)
			go func() {
				for message := range messages {
					handle(message)
				}
			}()
		}()
	}
}

func RetriesAndEnds(urls []string) {
	for _, url := range urls { // want nobulkhead/fan-out
		go func() {
			for { // want naiveretry/fixed-pause
				if _, err := client.Head(url); err == nil {
					return
				}
				time.Sleep(time.Second)
			}
		}()
	}
}

func ReadsItsPages(urls []string) {
	for _, url := range urls { // want nobulkhead/fan-out
		go func() {
			for resp, err := client.Head(url); err == nil && resp.Header.Get("Next") != ""; {
				resp, err = client.Head(resp.Header.Get("Next"))
			}
		}()
	}
}

func WaitsForItsJobs(jobs []string, done func(string) bool) {
	var wg sync.WaitGroup
	for _, job := range jobs { // want nobulkhead/fan-out
		wg.Go(func() {
			client.Head(job)
			for !done(job) {
				time.Sleep(time.Second)
			}
		})
	}
	wg.Wait()
}
