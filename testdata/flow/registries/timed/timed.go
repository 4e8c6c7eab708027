// Package timed registers a store and a check, whose limits are their caller's matter.
package timed

import (
	"context"
	"net"
	"time"

	"fixtures/flow/registries/table"
)

type store struct{ dialer *net.Dialer }

func (s store) Get(ctx context.Context) error {
	_, err := s.dialer.DialContext(ctx, "tcp", "timed.example:80") // want notimeout/fine
	return err
}

func init() {
	table.Register("timed", func() table.Store { return store{&net.Dialer{Timeout: 3 * time.Second}} })
	table.Checks = append(table.Checks, func(ctx context.Context) error {
		_, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", "timed.example:81") // want notimeout/fine
		return err
	})
}
