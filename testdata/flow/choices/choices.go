// Package choices has paths that only seem to be ruled out.
package choices

import (
	"context"
	"net/http"
	"time"
)

func Fetch(ctx context.Context, client *http.Client) {
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	client.Do(request) // want notimeout/fine
}

type token struct{ kind string }

func parse(verify func(key func() error) error, found func()) *token {
	t := &token{}
	key := func() error {
		t.kind = "hook"
		found()
		return nil
	}
	if verify(key) != nil || t.kind != "hook" {
		return nil
	}
	return t
}

// Assigned goes on only if code that cannot be seen has called its functions.
func Assigned(verify func(key func() error) error) {
	var owner *token
	client := &http.Client{Timeout: time.Second}
	if parse(verify, func() { owner = &token{} }) != nil && owner != nil {
		client = &http.Client{} // want notimeout/client
	}
	Fetch(context.Background(), client)
}

// What such a function only reads stays known.
func Read(register func(func())) {
	client := &http.Client{} // want notimeout/client
	register(func() { println(client.Timeout) })
	Fetch(context.Background(), client)
}

type store interface{ Load() }

type memory struct{}

func (memory) Load() {} // want call/none

type remote struct{ client *http.Client }

func (r remote) Load() { Fetch(context.Background(), r.client) }

func open(kind string, client *http.Client) store {
	if kind == "remote" {
		return remote{client}
	}
	return memory{}
}

// Backend uses the network only if a setting is not left at its default.
func Backend(override func(prefix string, settings any) error) {
	settings := &struct{ Store string }{"memory"}
	override("shop", settings)
	open(settings.Store, &http.Client{}).Load() // want notimeout/client
}
