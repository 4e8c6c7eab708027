package fanout

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"testing"
	"time"

	"fixtures/programs/fanout/batch"
	"fixtures/programs/sim"
)

func TestAllAreServed(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(context.Context, []string)) {
		var mu sync.Mutex
		served := map[string]bool{}
		sim.Serve(t, func(_ http.ResponseWriter, r *http.Request) {
			time.Sleep(time.Second)
			mu.Lock()
			defer mu.Unlock()
			served[r.URL.Path] = true
		})
		var urls []string
		for i := range 100 {
			urls = append(urls, fmt.Sprint(sim.URL, "/", i))
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		f(ctx, urls)
		mu.Lock()
		defer mu.Unlock()
		if len(served) != len(urls) {
			t.Errorf("served %d of %d", len(served), len(urls))
		}
	}, Collect, Barrier, Workers, Pollers, UnderDeadline, UnderDeadlineElsewhere, UnderLock,
		func(ctx context.Context, urls []string) { Callbacks(ctx, urls, batch.Stay) })
}
