package ended

import (
	"context"
	"database/sql"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fixtures/programs/ended/store"
	"fixtures/programs/sim"
)

func serve(t *testing.T) {
	sim.Serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			sim.Work(r.Context(), time.Hour)
		}
		w.(http.Flusher).Flush()
		time.Sleep(time.Millisecond)
		io.WriteString(w, "body")
	})
}

func TestLastCallIsMade(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(context.Context, string) error) {
		serve(t)
		ctx, cancel := context.WithTimeout(t.Context(), sim.Long)
		defer cancel()
		sim.Must(t, f(ctx, sim.URL))
	}, AfterWait, AfterWaitInHelper, AfterWaitElsewhere, AfterCancel, AfterCancelElsewhere, AfterStoredCancel,
		AfterShutdown, AfterShutdownInHelper, Deferred, Fallback,
		func(ctx context.Context, url string) error { return AfterUnseenWork(ctx, url, await) })
}

func TestLastCallFollowsTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		serve(t)
		ctx, cancel := context.WithTimeout(t.Context(), sim.Long)
		defer cancel()
		sim.Must(t, AfterServing(ctx, sim.URL, sim.Listen(t)))
	})
}

func TestFailureIsRecorded(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(context.Context, *sql.DB) error) {
		d := &sim.Database{Takes: func(s string) time.Duration { return time.Duration(strings.Count(s, "slow")) * time.Hour }}
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := f(ctx, d.Open(t)); err != nil || len(d.Done) != 1 {
			t.Errorf("ran %q: %v", d.Done, err)
		}
	}, Record, RecordEitherWay, RecordElsewhere, func(ctx context.Context, db *sql.DB) error {
		<-ctx.Done()
		return store.Fail(ctx, db, ctx.Err())
	})
}

func TestReturnedBodyIsRead(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(string) ([]byte, error)) {
		serve(t)
		if body, err := f(sim.URL); string(body) != "body" {
			t.Errorf("read %q: %v", body, err)
		}
	}, ReadLater, ReadOutside, ReadElsewhere, func(url string) ([]byte, error) {
		ctx, cancel := context.WithCancel(context.Background())
		body, err := Open(ctx, url)
		if cancel(); err != nil {
			return nil, err
		}
		defer body.Close()
		return io.ReadAll(body)
	})
}

func TestCallerWhoGivesUpHarmsNoOther(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(context.Context, string) error) {
		serve(t)
		gone, cancel := context.WithCancel(t.Context())
		cancel()
		f(gone, sim.URL)
		sim.Must(t, f(t.Context(), sim.URL))
	}, new(Status).Check, new(Peer).Ask, MustTouch)
}

func TestContextMayBeNil(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(string) error) {
		serve(t)
		sim.Must(t, f(sim.URL))
	}, PassesNoContext, func(url string) error { return MayHaveNoContext(nil, url) })
}
