package unseenoptions

import (
	"context"
	"net/http"
)

var (
	contexts  = make(chan context.Context)
	injectors = make(chan func(any))
)

// The context is out of sight, but the caller can still give its client a Timeout.
func CallersClient(client *http.Client, url string) {
	req, _ := http.NewRequestWithContext(<-contexts, http.MethodGet, url, nil)
	client.Do(req) // want notimeout/fine
}

var Shared, private *http.Client

func SetByCallers(url string) { Shared.Get(url) } // want notimeout/fine

func init() { (<-injectors)(&private) } // want call/none

func SetOutOfSight(url string) { private.Get(url) } // want notimeout/unknown
