// Package exporter has a method that only a framework calls.
package exporter

import (
	"net/http"

	"fixtures/notimeout/registered/jobs"
)

type Up struct{ Client *http.Client }

func (u *Up) Collect(chan<- float64) { u.Client.Head("http://target/") } // want notimeout/fine

// Watch has a function called from a table that cannot be followed.
func Watch(client *http.Client) {
	jobs.Register("ping", func() { client.Head("http://target/ping") }) // want notimeout/fine
}
