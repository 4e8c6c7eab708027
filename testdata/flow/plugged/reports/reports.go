// Package reports sees neither how long the list is, nor what a check does.
package reports

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"
)

type Store interface {
	Zones(ctx context.Context) ([]string, error)
	Check(ctx context.Context, zone string) error
}

type (
	Burst struct{ store Store }
	Paced struct{ store Store }
)

func NewBurst(s Store) *Burst { return &Burst{s} }
func NewPaced(s Store) *Paced { return &Paced{s} }

func (b *Burst) Run() error {
	ctx := context.Background()
	var g errgroup.Group
	zones, _ := b.store.Zones(ctx)
	for _, zone := range zones {
		g.Go(func() error { return b.store.Check(ctx, zone) })
	}
	return g.Wait()
}

func (p *Paced) Run() error {
	ctx := context.Background()
	var g errgroup.Group
	g.SetLimit(4)
	zones, _ := p.store.Zones(ctx)
	for _, zone := range zones {
		g.Go(func() error { return p.store.Check(ctx, zone) })
	}
	return g.Wait()
}

type Stubborn struct {
	check func(context.Context, string) error
}

func NewStubborn(check func(context.Context, string) error) *Stubborn { return &Stubborn{check} }

func (s *Stubborn) Run(ctx context.Context) (err error) {
	for range 3 {
		if err = s.check(ctx, "north"); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}
