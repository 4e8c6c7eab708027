package choices

import (
	"net/http"
	"time"
)

func failureIn(item any) error {
	if err, _ := item.(error); err != nil {
		return err
	}
	return nil
}

// An assertion whose bool is dropped gives nil for any other type, so both ways count.
func AfterUncheckedAssertion(reload bool, item any) {
	client := &http.Client{Timeout: time.Second}
	if reload {
		if failureIn(item) != nil {
			return
		}
		client = &http.Client{} // want notimeout/client
	}
	client.Head("http://stock/") // want notimeout/fine
}

func MadeAfterUncheckedAssertion(use bool, item any) {
	var client *http.Client
	if use {
		if failureIn(item) != nil {
			return
		}
		client = &http.Client{Timeout: time.Second}
	}
	client.Head("http://stock/") // want notimeout/fine
}
