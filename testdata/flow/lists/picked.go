package lists

import (
	"net/http"
	"time"
)

type sender interface{ send(*http.Client) }

type (
	group   []sender
	webhook struct{ url string }
)

func (g group) send(c *http.Client) {
	for _, s := range g {
		s.send(c)
	}
}

func (w webhook) send(c *http.Client) { c.Get(w.url) }

// flatten changes nothing and makes no client, but what it returns is called.
func flatten(senders ...sender) group {
	var flat group
	for _, s := range senders {
		if inner, ok := s.(group); ok {
			flat = append(flat, inner...)
		} else if s != nil {
			flat = append(flat, s)
		}
	}
	return flat
}

func SendToAll(url string) {
	flatten(flatten(), webhook{url}).send(&http.Client{}) // want notimeout/client
}

type backend struct {
	down   bool
	client *http.Client
}

func healthy(all []*backend) (up []*backend) {
	for _, b := range all {
		if !b.down {
			up = append(up, b)
		}
	}
	return up
}

func AskTheHealthy() {
	for _, b := range healthy([]*backend{{client: &http.Client{Timeout: time.Second}}}) {
		b.client.Get("http://backend/") // want notimeout/fine
	}
}
