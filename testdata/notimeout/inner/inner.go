// Package inner keeps clients in the exported fields of unexported types.
package inner

import (
	"net/http"
	"time"
)

type hook struct{ Client *http.Client }

// Hooks hands out none of its hooks.
type Hooks struct{ all []*hook }

func (h *Hooks) Add() {
	h.all = append(h.all, &hook{Client: &http.Client{}}) // want notimeout/client
}

func (h *Hooks) Fire() {
	for _, hook := range h.all {
		hook.Client.Get("http://hook")
	}
}

type probe struct{ Client *http.Client }

// NewProbe's caller can replace the client.
func NewProbe() *probe { return &probe{Client: &http.Client{}} }

func (p *probe) Run() { p.Client.Get("http://probe") } // want notimeout/fine

// An Option gets more than the client.
type Option func(*time.Duration, *http.Client)

func WithCallersOptions(options ...Option) {
	client := &http.Client{}
	for _, option := range options {
		option(nil, client)
	}
	client.Get("http://stock") // want notimeout/fine
}
