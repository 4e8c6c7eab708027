// Package rebuilt has loops whose callee builds each request with code that cannot be seen.
package rebuilt

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: time.Second}

type Notifier struct{ Render func(alert string) string }

func (n *Notifier) notify(alert string) error {
	resp, err := client.Get(n.Render(alert))
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (n *Notifier) UntilDelivered(alert string) error {
	for range 5 { // want naiveretry/fixed-pause
		if n.notify(alert) == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return errors.New("not delivered")
}

// FirstThatWorks gives another order each time.
func (n *Notifier) FirstThatWorks(next func() string) error {
	for range 5 {
		if n.notify(next()) == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return errors.New("not delivered")
}

func get(url string) error {
	resp, err := client.Get(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Numbered(url string) {
	for attempt := range 5 { // want naiveretry/fixed-pause
		if get(fmt.Sprintf("%s?attempt=%d", url, attempt)) == nil {
			return
		}
		time.Sleep(time.Second)
	}
}

// Shards asks each of them, whatever the last has said.
func Shards(url string) {
	for shard := range 5 {
		if get(fmt.Sprintf("%s?shard=%d", url, shard)) != nil {
			time.Sleep(time.Second)
		}
	}
}

// Sleep is for tests to replace.
var Sleep = time.Sleep

func ReplaceablePause(url string) {
	for range 5 { // want naiveretry/fixed-pause
		if get(url) == nil {
			return
		}
		Sleep(time.Second)
	}
}

type refusal struct{ Reason string }

func (r *refusal) Error() string { return r.Reason }

type refusedError struct{ cause *refusal }

func (e *refusedError) Error() string { return e.cause.Reason }

type answer struct {
	Error *refusal `json:"error"`
}

func ask(url string) (a answer, err error) {
	resp, err := client.Get(url)
	if err != nil {
		return a, err
	}
	defer resp.Body.Close()
	err = json.NewDecoder(resp.Body).Decode(&a)
	return a, err
}

func applyWrapped(url string) error {
	a, err := ask(url)
	if err != nil {
		return err
	}
	if a.Error != nil {
		return &refusedError{a.Error}
	}
	return nil
}

// RefusalWrapped goes round on a 200 too, but only if that holds an error.
func RefusalWrapped(url string) {
	for range 5 { // want naiveretry/no-pause
		if applyWrapped(url) == nil {
			return
		}
	}
}

func applyReturned(url string) error {
	a, err := ask(url)
	if err != nil {
		return err
	}
	if a.Error != nil {
		return a.Error
	}
	return nil
}

// RefusalReturned goes round on a 200 too, but only if that holds an error.
func RefusalReturned(url string) {
	for range 5 { // want naiveretry/no-pause
		if applyReturned(url) == nil {
			return
		}
	}
}

func applyQuoted(url string) error {
	a, err := ask(url)
	if err != nil {
		return err
	}
	if a.Error != nil {
		return fmt.Errorf("refused: %s", a.Error.Reason)
	}
	return nil
}

// RefusalQuoted goes round on a 200 too, but only if that holds an error.
func RefusalQuoted(url string) {
	for range 5 { // want naiveretry/no-pause
		if applyQuoted(url) == nil {
			return
		}
	}
}
