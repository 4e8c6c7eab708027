// Package holders has clients that are kept in pools, atomics and embedded fields, or chosen as a fallback.
package holders

import (
	"net/http"
	"sync"
	"sync/atomic"
)

var pool = sync.Pool{New: func() any {
	return &http.Client{} // want notimeout/client
}}

func FromSyncPool(u string) error {
	c := pool.Get().(*http.Client)
	defer pool.Put(c)
	return get(c, u)
}

var current atomic.Pointer[http.Client]

func init() {
	current.Store(&http.Client{}) // want notimeout/client
}

func FromAtomicPointer(u string) error {
	return get(current.Load(), u)
}

type Embedder struct{ *http.Client }

func NewEmbedder() *Embedder {
	return &Embedder{&http.Client{}} // want notimeout/client
}

func (e *Embedder) PromotedMethod(u string) (*http.Response, error) {
	return e.Get(u)
}

type Optional struct{ http *http.Client }

func NewOptional(c *http.Client) *Optional {
	if c == nil {
		c = &http.Client{} // want notimeout/client
	}
	return &Optional{http: c}
}

func (o *Optional) FallbackInConstructor(u string) (*http.Response, error) {
	return o.http.Get(u)
}

type Settable struct{ HTTP *http.Client }

func (s *Settable) FallbackToDefaultClient(u string) (*http.Response, error) {
	c := s.HTTP
	if c == nil {
		c = http.DefaultClient
	}
	return c.Get(u) // want notimeout/call
}

func get(c *http.Client, u string) error {
	resp, err := c.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
