package wired

import (
	"context"
	"net/http"
	"slices"
	"time"
)

type Notifier interface {
	Notify(context.Context, string) error
}

type hook struct{ url string }

func (h hook) Notify(ctx context.Context, text string) error {
	request, _ := http.NewRequestWithContext(ctx, "POST", h.url+text, nil)
	_, err := http.DefaultClient.Do(request)
	return err
}

type Settings struct{ Hooks []string }

type hub struct{ notifiers []Notifier }

func hooks(settings Settings) (all []Notifier) {
	for _, url := range settings.Hooks {
		all = append(all, hook{url})
	}
	return all
}

func (h *hub) announce(ctx context.Context) {
	for _, n := range h.notifiers {
		go n.Notify(ctx, "up")
	}
}

// ToItsNotifiers calls each of the peers that it is set up with.
func ToItsNotifiers(ctx context.Context, settings Settings) {
	(&hub{hooks(settings)}).announce(ctx)
}

// ToAnyNumber keeps them in no object.
func ToAnyNumber(ctx context.Context, settings Settings) {
	for _, n := range hooks(settings) { // want nobulkhead/fan-out
		go n.Notify(ctx, "up")
	}
}

type check struct {
	name string
	run  func(context.Context) error
}

type Health struct {
	checks []check
	urls   []struct{ name, url string }
}

func ServeHealth(h *Health) {
	h.checks = append(h.checks, check{"hook", func(ctx context.Context) error { return hook{"http://a/"}.Notify(ctx, "ping") }})
	// There are as many checks as the program's code has added.
	http.HandleFunc("/checks", func(_ http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		for _, c := range slices.Clone(h.checks) {
			go c.run(ctx)
		}
		for _, u := range h.urls { // want nobulkhead/fan-out
			go hook{u.url}.Notify(ctx, "ping")
		}
	})
}
