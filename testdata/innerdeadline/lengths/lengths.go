// Package lengths has limits whose length is not what it seems.
package lengths

import (
	"bufio"
	"context"
	"net/http"
	"os"
	"strconv"
	"sync/atomic"
	"time"
)

func head(ctx context.Context, c *http.Client) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodHead, "http://stock/", nil)
	c.Do(req)
}

func BareNumber() { head(context.Background(), &http.Client{Timeout: 30}) } // want innerdeadline/unitless

func UnitTwice() {
	limit := time.Minute
	head(context.Background(), &http.Client{Timeout: limit * time.Second}) // want innerdeadline/unitless `148 years`
}

func CountInADuration() {
	var count time.Duration = 60
	head(context.Background(), &http.Client{Timeout: count * time.Second})
}

func Milliseconds() { head(context.Background(), &http.Client{Timeout: 30 * time.Millisecond}) }

func seconds(name string, fallback time.Duration) time.Duration {
	if n, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return time.Duration(n) * time.Second
	}
	return fallback
}

func DefaultOfASetting(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	inner, cancel := context.WithTimeout(ctx, seconds("WAIT", time.Minute)) // want innerdeadline/longer
	defer cancel()
	head(inner, http.DefaultClient)
}

func TickOfAWatcher(ctx context.Context, stop *atomic.Bool) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		for {
			if time.Sleep(100 * time.Millisecond); stop.Load() {
				cancel()
			}
		}
	}()
	inner, cancelInner := context.WithTimeout(ctx, time.Minute)
	defer cancelInner()
	head(inner, http.DefaultClient)
}

func relay(w http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "http://ticker/", nil)
	req.Header.Set("Accept", "text/event-stream")
	resp, err := http.DefaultClient.Do(req) // want innerdeadline/stream
	if err != nil {
		return
	}
	defer resp.Body.Close()
	for events := bufio.NewScanner(resp.Body); events.Scan(); { // want call/none
		w.Write(events.Bytes())
	}
}

func StreamUnderWriteTimeout() {
	s := &http.Server{Handler: http.HandlerFunc(relay), ReadTimeout: time.Second, WriteTimeout: time.Minute}
	s.ListenAndServe()
}

func liftedRelay(w http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "http://ticker/", nil)
	req.Header.Set("Accept", "text/event-stream")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return
	}
	defer resp.Body.Close()
	http.NewResponseController(w).SetWriteDeadline(time.Time{})
	for events := bufio.NewScanner(resp.Body); events.Scan(); { // want call/none
		w.Write(events.Bytes())
	}
}

func StreamThatLiftsIt() {
	s := &http.Server{Handler: http.HandlerFunc(liftedRelay), ReadTimeout: time.Second, WriteTimeout: time.Minute}
	s.ListenAndServe()
}
