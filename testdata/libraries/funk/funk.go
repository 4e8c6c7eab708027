// Package funk hands functions to a library that is not read, and calls them by reflection.
package funk

import (
	"context"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/thoas/go-funk"
)

var limited = &http.Client{Timeout: 5 * time.Second}

func RoutesFromSettings(paths []string) error {
	router := chi.NewRouter()
	funk.ForEach(paths, func(path string) {
		router.Get(path, func(_ http.ResponseWriter, r *http.Request) {
			req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "http://stock", nil)
			http.DefaultClient.Do(req) // want notimeout/context `the server puts no deadline`
		})
	})
	return (&http.Server{Handler: router, ReadHeaderTimeout: time.Second}).ListenAndServe() // want notimeout/fine
}

func DropsContextForEachItem(ctx context.Context, urls []string) {
	funk.ForEach(urls, func(url string) {
		req, _ := http.NewRequestWithContext(context.Background(), http.MethodGet, url, nil) // want lostdeadline/replaced
		if resp, err := limited.Do(req); err == nil {                                        // want notimeout/fine
			resp.Body.Close()
		}
	})
}

func AllAtOnce(urls []string) {
	funk.ForEach(urls, func(url string) { go limited.Get(url) }) // want notimeout/fine nobulkhead/fan-out
}
