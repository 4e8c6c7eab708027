// Package plain registers a store and a check, whose limits are their caller's matter.
package plain

import (
	"context"
	"net"

	"fixtures/flow/registries/table"
)

type store struct{ dialer *net.Dialer }

func (s store) Get(ctx context.Context) error {
	_, err := s.dialer.DialContext(ctx, "tcp", "plain.example:80") // want notimeout/fine
	return err
}

func init() {
	table.Register("plain", func() table.Store { return store{&net.Dialer{}} })
	table.Checks = append(table.Checks, func(ctx context.Context) error {
		_, err := (&net.Dialer{}).DialContext(ctx, "tcp", "plain.example:81") // want notimeout/fine
		return err
	})
}
