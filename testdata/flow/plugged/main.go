// Command plugged gives a store to jobs whose methods it is never seen to call.
package main

import (
	"net/http"
	"time"

	"fixtures/flow/plugged/reports"
	"fixtures/flow/plugged/store"
	"fixtures/notimeout/registered/jobs"
)

func main() { // want naiveretry/fixed-pause `reports.go` nobulkhead/fan-out `reports.go:28` nobulkhead/fine
	s := store.New(&http.Client{Timeout: time.Second})
	jobs.Register("all at once", reports.NewBurst(s))
	jobs.Register("again and again", reports.NewStubborn(s.Check))
	jobs.Register("a few at once", reports.NewPaced(s))
}
