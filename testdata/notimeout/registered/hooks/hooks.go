// Package hooks uses the client that it is given.
package hooks

import (
	"context"
	"net/http"
)

type Sender struct{ client *http.Client }

func New(client *http.Client) *Sender { return &Sender{client} }

func (s *Sender) Send(url string) error {
	_, err := s.client.Get(url) // want notimeout/fine
	return err
}

// Caller takes a context, so the client is not all that can bound it.
type Caller struct{ Client *http.Client }

func (c Caller) Call(ctx context.Context, req *http.Request) error {
	_, err := c.Client.Do(req.WithContext(ctx)) // want notimeout/fine
	return err
}

type Pinger interface {
	PingContext(context.Context) error
}

// Monitor calls whatever it is given.
type Monitor struct{ DB Pinger }

func (m *Monitor) Check() error { return m.DB.PingContext(context.Background()) }
