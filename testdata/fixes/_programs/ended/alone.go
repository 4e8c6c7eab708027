package ended

import (
	"context"
	"log"
)

// A Status asks once, for all its callers.
type Status struct {
	asked bool
	err   error
}

func (s *Status) Check(ctx context.Context, url string) error {
	if !s.asked {
		_, err := client.Head(url) // found
		s.asked, s.err = true, err
	}
	return s.err
}

// A Peer is not asked again once it has failed.
type Peer struct{ down bool }

func (p *Peer) markDown() { p.down = true }

func (p *Peer) Ask(ctx context.Context, url string) error {
	if p.down {
		return context.Canceled
	}
	if _, err := client.Head(url); err != nil { // found
		p.markDown()
		return err
	}
	return nil
}

func MustTouch(ctx context.Context, url string) error {
	if _, err := client.Head(url); err != nil { // found
		giveUp(err)
	}
	return nil
}

func giveUp(err error) { log.Panic(err) }

func MayHaveNoContext(ctx context.Context, url string) error {
	if ctx != nil {
		log.Print(ctx.Value(url))
	}
	_, err := client.Head(url) // found
	return err
}

func ignoresItsContext(ctx context.Context, url string) error {
	_, err := client.Head(url) // found
	return err
}

func PassesItsContext(ctx context.Context, url string) error { return ignoresItsContext(ctx, url) }

func PassesNoContext(url string) error { return ignoresItsContext(nil, url) }
