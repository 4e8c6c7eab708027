package lo

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/samber/lo"
	"github.com/samber/lo/parallel"
)

var limited = &http.Client{Timeout: 5 * time.Second}

func ping(url string) error {
	resp, err := limited.Head(url) // want notimeout/fine
	if err != nil {
		return err
	}
	resp.Body.Close()
	if resp.StatusCode >= 500 {
		return errors.New(resp.Status)
	}
	return nil
}

func DropsContextForEachItem(ctx context.Context, urls []string) []error {
	return lo.Map(urls, func(url string, _ int) error {
		_, err := limited.Get(url) // want notimeout/fine lostdeadline/omitted
		return err
	})
}

func PassesContextForEachItem(ctx context.Context, urls []string) {
	lo.ForEach(urls, func(url string, _ int) {
		limited.Do(lo.Must(http.NewRequestWithContext(ctx, http.MethodGet, url, nil))) // want notimeout/fine lostdeadline/fine
	})
}

func RequestWithoutDeadline(url string) {
	http.DefaultClient.Do(lo.Must(http.NewRequestWithContext(context.Background(), http.MethodGet, url, nil))) // want notimeout/context
}

func EitherClient(slow bool, url string) {
	lo.Ternary(slow, &http.Client{}, limited).Get(url) // want notimeout/client notimeout/fine
}

func RetriesAtOnce() {
	lo.Attempt(5, func(int) error { return ping("http://stock") }) // want naiveretry/no-pause pushback/incidental
}

func RetriesInStep() {
	lo.AttemptWithDelay(5, time.Second, func(int, time.Duration) error { return ping("http://stock") }) // want naiveretry/fixed-pause pushback/incidental
}

func AllAtOnce(urls []string) {
	parallel.ForEach(urls, func(url string, _ int) { ping(url) }) // want nobulkhead/fan-out
}

func TwoAtOnce() {
	parallel.ForEach([]string{"http://stock", "http://prices"}, func(url string, _ int) { ping(url) })
}

func RoutesFromSettings(paths []string) http.Handler {
	router := chi.NewRouter()
	lo.ForEach(paths, func(path string, _ int) {
		router.Get(path, func(_ http.ResponseWriter, r *http.Request) {
			http.DefaultClient.Do(lo.Must(http.NewRequestWithContext(r.Context(), http.MethodGet, "http://stock", nil))) // want notimeout/fine lostdeadline/fine
		})
	})
	return http.TimeoutHandler(router, time.Second, "")
}
