package fix_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/resilint/resilint/analyzers"
)

const (
	fixTimeout = time.Second
	patience   = 3 * fixTimeout // after which a call counts as hung
)

// A run is what came of one scenario of testdata/fixes/behaviour.
type run struct {
	output   string
	failed   bool
	hung     bool
	arrivals []time.Time // of the requests
	bodies   []string
}

func (r run) pauses() (pauses []time.Duration) {
	for i := 1; i < len(r.arrivals); i++ {
		pauses = append(pauses, r.arrivals[i].Sub(r.arrivals[i-1]))
	}
	return pauses
}

// play runs a scenario against a loopback server, which answers request n, counted from 0.
func play(t *testing.T, program, scenario string, limit time.Duration, answer func(n int, w http.ResponseWriter, r *http.Request)) (result run) {
	var mu sync.Mutex
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mu.Lock()
		n := len(result.arrivals)
		result.arrivals, result.bodies = append(result.arrivals, time.Now()), append(result.bodies, string(body))
		mu.Unlock()
		answer(n, w, r)
	}))
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	output, err := exec.CommandContext(ctx, program, scenario, server.URL).Output()
	result.output, result.failed, result.hung = string(output), err != nil, ctx.Err() != nil
	server.Close()
	return result
}

// statuses answers with the codes in turn, and then always with the last.
func statuses(codes ...int) func(int, http.ResponseWriter, *http.Request) {
	return func(n int, w http.ResponseWriter, _ *http.Request) { w.WriteHeader(codes[min(n, len(codes)-1)]) }
}

// scenarios check a program before its fixes, or after them.
var scenarios = map[string]func(t *testing.T, program string, fixed bool){
	"a stalled call ends": func(t *testing.T, program string, fixed bool) {
		limit := patience
		if fixed {
			limit = time.Minute
		}
		r := play(t, program, "print", limit, func(_ int, _ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		if r.hung == fixed || !r.failed || len(r.arrivals) != 1 {
			t.Errorf("got %+v", r)
		}
	},
	"a returned body can be read": func(t *testing.T, program string, _ bool) {
		r := play(t, program, "print", time.Minute, func(_ int, w http.ResponseWriter, _ *http.Request) {
			_, _ = io.WriteString(w, "early ")
			w.(http.Flusher).Flush()
			time.Sleep(fixTimeout / 10)
			_, _ = io.WriteString(w, "late")
		})
		if r.failed || r.output != "early late" {
			t.Errorf("got %+v", r)
		}
	},
	"a 404 is sent once": func(t *testing.T, program string, fixed bool) {
		r := play(t, program, "retry", time.Minute, statuses(http.StatusNotFound))
		if !r.failed || (len(r.arrivals) == 1) != fixed {
			t.Errorf("got %d requests, failed: %v", len(r.arrivals), r.failed)
		}
	},
	"a transient status is retried": func(t *testing.T, program string, _ bool) {
		r := play(t, program, "retry", time.Minute, statuses(http.StatusRequestTimeout, http.StatusTooManyRequests, http.StatusServiceUnavailable, http.StatusOK))
		if r.failed || len(r.arrivals) != 4 {
			t.Errorf("got %d requests, failed: %v", len(r.arrivals), r.failed)
		}
	},
	"pauses vary": func(t *testing.T, program string, fixed bool) {
		// A busy machine only lengthens a pause, so one under the old length is jitter.
		const old = 40 * time.Millisecond
		var pauses []time.Duration
		for range 5 {
			pauses = append(pauses, play(t, program, "retry", time.Minute, statuses(http.StatusBadGateway)).pauses()...)
			if !fixed || slices.Min(pauses) < old && slices.Max(pauses) > 2*old {
				break
			}
		}
		if (slices.Min(pauses) < old) != fixed || fixed && slices.Max(pauses) <= 2*old {
			t.Errorf("got pauses %v", pauses)
		}
	},
	"Retry-After is obeyed": func(t *testing.T, program string, fixed bool) {
		r := play(t, program, "retry", time.Minute, func(n int, w http.ResponseWriter, _ *http.Request) {
			if n == 0 {
				w.Header().Set("Retry-After", "2")
				w.WriteHeader(http.StatusTooManyRequests)
			}
		})
		if pauses := r.pauses(); r.failed || len(pauses) != 1 || (pauses[0] >= 2*time.Second) != fixed {
			t.Errorf("got pauses %v, failed: %v", pauses, r.failed)
		}
	},
	"a body is sent again": func(t *testing.T, program string, fixed bool) {
		r := play(t, program, "put", time.Minute, statuses(http.StatusBadGateway, http.StatusOK))
		if slices.Equal(r.bodies, []string{"payload", "payload"}) != fixed {
			t.Errorf("got bodies %q", r.bodies)
		}
	},
}

func TestBehaviour(t *testing.T) {
	m, src := newModule(t), read(t, testdata+"/fixes/behaviour/main.go")
	m.write("before/main.go", src)
	for name, helpers := range map[string]bool{"standard": false, "helpers": true} {
		findings := m.findings(analyzers.Config{Helpers: helpers, FixTimeout: fixTimeout}, "./before")
		m.write(name+"/main.go", gofmt(t, apply(t, src, findings["before/main.go"]...)))
	}
	bin := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-o", bin, "./...")
	build.Dir = m.dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	// The scenarios mostly wait, so more of them run at once than t.Parallel would allow.
	var wg sync.WaitGroup
	for name, check := range scenarios {
		for _, version := range []string{"before", "standard", "helpers"} {
			wg.Go(func() {
				t.Run(name+"/"+version, func(t *testing.T) { check(t, filepath.Join(bin, version), version != "before") })
			})
		}
	}
	wg.Wait()
}
