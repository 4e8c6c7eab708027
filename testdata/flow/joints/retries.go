package joints

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"time"
)

var (
	timed    = &http.Client{Timeout: time.Second}
	errFinal = errors.New("final")
)

func refusal(resp *http.Response) error {
	if resp.Body.Close(); resp.StatusCode != http.StatusOK {
		return errors.New(resp.Status)
	}
	return nil
}

func onlyBrokenGateway(resp *http.Response) error {
	if resp.Body.Close(); resp.StatusCode == http.StatusBadGateway {
		return errors.New(resp.Status)
	}
	return nil
}

func sorted(resp *http.Response) error {
	if err := onlyBrokenGateway(resp); err != nil || resp.StatusCode == http.StatusOK {
		return err
	}
	return errFinal
}

func always(try func() error) {
	for n := range 3 { // want retrylogical/joint `no way to stop`
		if try() == nil {
			return
		}
		time.Sleep(rand.N(time.Second << n))
	}
}

// The last use takes a 4xx for a success, which does not show that the helper can stop.
func ManyBehindAHelperThatCannotStop() {
	always(func() error { // want retrylogical/http pushback/incidental
		resp, err := timed.Get("http://a") // want notimeout/fine
		if err != nil {
			return err
		}
		return refusal(resp)
	})
	always(func() error { // want retrylogical/http pushback/incidental
		resp, err := timed.Get("http://b") // want notimeout/fine
		if err != nil {
			return err
		}
		return refusal(resp)
	})
	always(func() error { // want retrylogical/http pushback/incidental
		resp, err := timed.Get("http://c") // want notimeout/fine
		if err != nil {
			return err
		}
		return refusal(resp)
	})
	always(func() error { // want retrylogical/fine
		resp, err := timed.Get("http://d") // want notimeout/fine
		if err != nil {
			return err
		}
		return onlyBrokenGateway(resp)
	})
}

func unlessFinal(try func() error) error {
	for n := range 3 {
		if err := try(); err == nil {
			return nil
		} else if errors.Is(err, errFinal) {
			return err
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return errors.New("gave up")
}

func EachForgetsToStop() {
	unlessFinal(func() error { // want retrylogical/http pushback/incidental
		resp, err := timed.Get("http://a") // want notimeout/fine
		if err != nil {
			return err
		}
		return refusal(resp)
	})
	unlessFinal(func() error { // want retrylogical/http pushback/incidental
		resp, err := timed.Get("http://b") // want notimeout/fine
		if err != nil {
			return err
		}
		return refusal(resp)
	})
	unlessFinal(func() error { // want retrylogical/http pushback/incidental
		resp, err := timed.Get("http://c") // want notimeout/fine
		if err != nil {
			return err
		}
		return refusal(resp)
	})
	unlessFinal(func() error { // want retrylogical/fine
		resp, err := timed.Get("http://d") // want notimeout/fine
		if err != nil {
			return err
		}
		return sorted(resp)
	})
}

func deliver(try func() error) {
	for n := range 3 { // want unsaferetry/joint `retry a write only if it cannot have been handled.*3 calls`
		if try() == nil {
			return
		}
		time.Sleep(rand.N(time.Second << n))
	}
}

func ManyWrites() {
	deliver(func() error { // want retrylogical/fine
		resp, err := timed.Post("http://a", "text/plain", nil) // want notimeout/fine unsaferetry/no-key
		if err != nil {
			return err
		}
		return onlyBrokenGateway(resp)
	})
	deliver(func() error { // want retrylogical/fine
		resp, err := timed.Post("http://b", "text/plain", nil) // want notimeout/fine unsaferetry/no-key
		if err != nil {
			return err
		}
		return onlyBrokenGateway(resp)
	})
	deliver(func() error { // want retrylogical/fine
		resp, err := timed.Post("http://c", "text/plain", nil) // want notimeout/fine unsaferetry/no-key
		if err != nil {
			return err
		}
		return onlyBrokenGateway(resp)
	})
}
