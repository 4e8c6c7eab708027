package slow

import (
	"context"
	"database/sql"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fixtures/programs/sim"
)

func TestTransfersEnd(t *testing.T) {
	drain := func(resp *http.Response, err error) error {
		if err == nil {
			_, err = io.Copy(io.Discard, resp.Body)
		}
		return err
	}
	sim.Each(t, func(t *testing.T, f func(url, name string) error) {
		sim.Serve(t, func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodPost {
				time.Sleep(sim.Long)
				io.Copy(io.Discard, r.Body)
			}
			for i := 0; i < 50 && r.Method == http.MethodGet; i++ {
				fmt.Fprintln(w, i)
				w.(http.Flusher).Flush()
				time.Sleep(sim.Long / 50)
			}
		})
		name := filepath.Join(t.TempDir(), "file")
		sim.Must(t, os.WriteFile(name, []byte("data"), 0o600))
		sim.Must(t, f(sim.URL, name))
	}, Download, DownloadWhole, DownloadBytes, DownloadElsewhere, DownloadMetered, DownloadShared, Follow, Measure, LongPoll, Watch,
		Upload, UploadWhole, UploadForm, UploadArchive, Pipe, Ask, Greet, Wake, WakeBy,
		LongPollByValues, LongPollByBody, LongPollByHelper, LongPollByPath, LongPollByField, WithinAMinute,
		func(url, _ string) error { return AskWithin(url, time.Minute) },
		func(url, _ string) error { return Put(url, strings.NewReader("large")) },
		func(url, _ string) error { return drain(Fetch(url)) },
		func(url, _ string) error {
			client, _ := Client(url)
			return drain(client.Get(url))
		})
}

func TestEventsGoOnUnderTheMux(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := sim.Listen(t)
		go Serve(l, sim.URL)
		resp, err := (&http.Client{Transport: l.Transport()}).Get(sim.URL + "/events")
		sim.Must(t, err)
		if events, _ := io.ReadAll(resp.Body); string(events) != "..." {
			t.Errorf("got %q", events)
		}
	})
}

func TestLongStatementsEnd(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(*sql.DB) error) {
		d := sim.Database{Rows: 1, Takes: func(string) time.Duration { return time.Hour }}
		sim.Must(t, f(d.Open(t)))
	}, AdvisoryLock, RowLock, NamedLock, Migrate, MigrateInline, Backfill, func(db *sql.DB) error { return Run(db, "VACUUM") })
}

func TestLocalWorkIsNotTimed(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(*sql.DB) error) {
		sim.Serve(t, func(w http.ResponseWriter, _ *http.Request) { w.Write(make([]byte, 1<<16)) })
		sim.Must(t, f((&sim.Database{Rows: 3}).Open(t)))
	}, SlowArgument, SlowCallee, SlowElsewhere, SlowStep, SlowTransaction, SlowRows, SlowBeforeRead, SlowTransport)
}

func TestCallsKeepTheirTime(t *testing.T) {
	sim.Each(t, func(t *testing.T, f func(string) error) {
		sim.Serve(t, func(http.ResponseWriter, *http.Request) { time.Sleep(sim.Long) })
		sim.Must(t, f(sim.URL))
	}, Job, Attempts, Detached, func(url string) error { return Patient(context.Background(), url) })
}
