// Package sdk calls code that is not the user's to change.
package sdk

import (
	"context"
	"net/http"
	"time"
)

func MayNotUseTheNetwork(c *Client) error {
	return c.Sign("a") // want notimeout/unknown `only under some conditions`
}

type Service struct{ Client *Client }

func (s *Service) MayHaveNoMirrors() {
	s.Client.Record("a") // want notimeout/unknown `only under some conditions`
}

func AlwaysUsesTheNetwork(ctx context.Context, c *Client) error {
	return c.Send(ctx, "a") // want notimeout/call `http.Get in sdk.Client.Send`
}

func HandsItsContextOver(ctx context.Context, c *Client) error { return c.Lookup(ctx) } // want notimeout/fine lostdeadline/unknown

func KeepsItsContext(ctx context.Context, c *Client) error {
	return c.Ping() // want lostdeadline/omitted notimeout/fine
}

func HandsItsRequestOver(w http.ResponseWriter, r *http.Request) {
	Authenticate(func() error {
		_, err := timed.Get("https://secrets.example") // want notimeout/fine lostdeadline/unknown
		return err
	}).ServeHTTP(w, r)
}

func OneFindingForTwoTransports(ctx context.Context, c *Client) error {
	return c.Store("a") // want notimeout/call
}

func MayBeRateLimited(limiter *Limiter, urls []string) {
	for _, u := range urls { // want nobulkhead/unknown
		go func() {
			limiter.Wait()
			timed.Get(u) // want notimeout/fine
		}()
	}
}

func IsHandedItsFeed(f *Feed) error {
	return f.Read() // want notimeout/fine
}

func MakesItsFeed() error {
	return NewFeed().Read() // want notimeout/call
}

// The topics stand for any that are set in a way that cannot be seen.
func SeemsToBeRefused(c *Client) error {
	return c.Publish(nil) // want notimeout/unknown `could not be followed`
}

func MayLoadOnlyFiles(sources []string) error {
	return Load(sources...) // want notimeout/unknown `only under some conditions`
}

func LibraryGivesUpInTime() error {
	return (&Mailer{Patience: time.Second}).Connect() // want notimeout/fine
}

func LibraryIsToldToWait() error {
	return new(Mailer).Connect() // want notimeout/call
}

func CallerTellsTheLibrary(m *Mailer) error {
	return m.Connect() // want notimeout/fine
}
