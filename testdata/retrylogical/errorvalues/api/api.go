// Package api turns statuses into errors.
package api

import (
	"fmt"
	"net/http"
)

// Error is an answer other than 200.
type Error struct{ Status int }

func (e *Error) Error() string { return http.StatusText(e.Status) }

// Temporary reports whether the server was at fault.
func (e *Error) Temporary() bool { return e.Status >= 500 }

// Check asks whether u exists.
func Check(c *http.Client, u string) error {
	resp, err := c.Head(u)
	if err != nil {
		return err
	}
	if resp.StatusCode != http.StatusOK {
		return &Error{resp.StatusCode}
	}
	return nil
}

// Wrapped adds context to the error of Check and keeps its chain.
func Wrapped(c *http.Client, u string) error {
	if err := Check(c, u); err != nil {
		return fmt.Errorf("check %s: %w", u, err)
	}
	return nil
}

// Flattened adds context to the error of Check and loses its chain.
func Flattened(c *http.Client, u string) error {
	if err := Check(c, u); err != nil {
		return fmt.Errorf("check %s: %v", u, err)
	}
	return nil
}
