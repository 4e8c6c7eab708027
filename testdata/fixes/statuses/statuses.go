// Package statuses has hand-written retries of requests that cannot succeed.
package statuses

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: time.Second}

// It has two findings, and both are mended.
func Both() (*http.Response, error) {
	var last error
	for range 3 {
		resp, err := client.Get("http://a.test")
		if err == nil && resp.StatusCode == http.StatusOK {
			return resp, nil
		}
		if last = err; err == nil {
			resp.Body.Close()
			last = errors.New(resp.Status)
		}
		time.Sleep(time.Second)
	}
	return nil, last
}

func OwnLimit() (*http.Response, error) {
	for i := 0; ; i++ {
		resp, err := client.Get("http://a.test")
		if err != nil {
			return nil, err
		}
		if resp.StatusCode < 400 || i == 3 {
			return resp, nil
		}
		resp.Body.Close()
		time.Sleep(rand.N(time.Second << i))
	}
}

func Endless() (*http.Response, error) {
	for i := 0; ; i++ {
		resp, err := client.Get("http://a.test") // no fix: it picks out 400 to retry
		if err == nil && resp.StatusCode != http.StatusBadRequest && resp.StatusCode != http.StatusBadGateway {
			return resp, nil
		}
		time.Sleep(rand.N(time.Second << min(i, 5)))
	}
}

// The last response is returned with its body open.
func Last() (resp *http.Response, err error) {
	for i := range 3 {
		if resp, err = client.Get("http://a.test"); err != nil || resp.StatusCode == http.StatusOK {
			break
		}
		if i < 2 {
			resp.Body.Close()
			time.Sleep(rand.N(time.Second << i))
		}
	}
	return resp, err
}

func Recursive() (*http.Response, error) { return recursive(0) }

func recursive(depth int) (*http.Response, error) {
	resp, err := client.Head("http://a.test") // no fix: it is no loop
	if (err != nil || resp.StatusCode >= 400) && depth < 3 {
		time.Sleep(rand.N(time.Second << depth))
		return recursive(depth + 1)
	}
	return resp, err
}

func Noted(note func()) {
	for i := range 3 {
		resp, err := client.Head("http://a.test") // no fix: a break would skip the note
		if err == nil && resp.StatusCode == http.StatusOK {
			break
		}
		if i == 2 {
			note()
		}
		time.Sleep(rand.N(time.Second << i))
	}
}

func Flattened() (err error) {
	for i := range 3 {
		if err = flattened(); err == nil { // no fix: the status is lost on the way
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return err
}

func flattened() error {
	resp, err := client.Head("http://a.test")
	if err != nil {
		return err
	}
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("head: %s", resp.Status)
	}
	return nil
}

type StatusError struct{ Code int }

func (e *StatusError) Error() string { return http.StatusText(e.Code) }

func Typed() (err error) {
	for i := range 3 {
		if err = typed(); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return err
}

func typed() error {
	resp, err := client.Head("http://a.test")
	if err != nil {
		return err
	}
	if resp.StatusCode >= 400 {
		return &StatusError{Code: resp.StatusCode}
	}
	return nil
}

func WithAHook(repair func(status int)) error {
	for i := range 3 {
		resp, err := client.Head("http://a.test") // no fix: the hook may make the next attempt succeed
		if err != nil || resp.StatusCode == http.StatusOK {
			return err
		}
		repair(resp.StatusCode)
		time.Sleep(rand.N(time.Second << i))
	}
	return errors.New("gave up")
}

func AfterSigningUp() error {
	for i := range 3 {
		resp, err := client.Head("http://a.test") // no fix: so may the other request
		if err != nil || resp.StatusCode == http.StatusOK {
			return err
		}
		client.Head("http://a.test/signup")
		time.Sleep(rand.N(time.Second << i))
	}
	return errors.New("gave up")
}
