// Package shipper makes calls that no first turn comes to.
package shipper

import (
	"net/http"
	"os"
	"sync"
	"time"
)

type Batcher struct {
	Client  *http.Client
	Lines   chan string
	pending []string
}

func (b *Batcher) Run() {
	ticker := time.NewTicker(time.Second)
	for {
		select {
		case line := <-b.Lines:
			b.pending = append(b.pending, line)
		case <-ticker.C:
			b.flush()
		}
	}
}

func (b *Batcher) flush() {
	if len(b.pending) == 0 {
		return
	}
	b.Client.Get("https://logs.example") // want notimeout/fine
	b.pending = nil
}

func Batches(client *http.Client, lines chan string) {
	var pending []string
	for ticker := time.NewTicker(time.Second); ; {
		select {
		case line := <-lines:
			pending = append(pending, line)
		case <-ticker.C:
			for _, line := range pending {
				client.Get("https://logs.example/" + line) // want notimeout/fine
			}
			pending = nil
		}
	}
}

func Renews(client *http.Client) {
	for lease := ""; ; time.Sleep(time.Minute) {
		if lease != "" {
			client.Get("https://leases.example/" + lease) // want notimeout/fine
		}
		lease = os.Getenv("LEASE")
	}
}

type Candidate struct {
	Client *http.Client
	mu     sync.Mutex
	leads  bool
}

func (c *Candidate) Elect() { // want call/none
	c.mu.Lock()
	defer c.mu.Unlock()
	c.leads = true
}

func (c *Candidate) Work() {
	if c.leads {
		c.Client.Get("https://work.example") // want notimeout/fine
	}
}

func Undoes(client *http.Client) (err error) {
	defer func() {
		if err != nil {
			client.Get("https://undo.example") // want notimeout/fine
		}
	}()
	if _, err := os.Stat("lock"); err != nil {
		return err
	}
	return nil
}

func health() string {
	if _, err := os.Stat("disk"); err != nil {
		return "down"
	}
	return "up"
}

func Alerts(client *http.Client) {
	if health() == "down" {
		client.Get("https://pager.example") // want notimeout/fine
	}
}

// A Reporter's flag is a setting, so a caller who leaves it off makes no call.
type Reporter struct {
	Client *http.Client
	remote bool
}

func (r *Reporter) SetRemote(remote bool) { r.remote = remote } // want call/none

func (r *Reporter) WithRemote() *Reporter {
	r.remote = true
	return r
}

func Remote() func(*Reporter) { return func(r *Reporter) { r.remote = true } } // want call/none

func (r *Reporter) Report() {
	if r.remote {
		r.Client.Get("https://reports.example") // want notimeout/fine
	}
}

type probe struct{ client *http.Client }

func (p probe) check() { p.client.Get("https://probe.example") } // want notimeout/fine

func run[T interface{ check() }](step T) { step.check() }

func Checks(client *http.Client) { run(probe{client}) }
