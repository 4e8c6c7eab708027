// Package api turns throttling into errors.
package api

import (
	"errors"
	"fmt"
	"net/http"
	"time"
)

// ErrThrottled is a 429, without its header.
var ErrThrottled = errors.New("throttled")

// Touch reports a 429 as ErrThrottled.
func Touch(c *http.Client, u string) error {
	resp, err := c.Head(u)
	if err == nil && resp.StatusCode == http.StatusTooManyRequests {
		return ErrThrottled
	}
	return err
}

// Throttled is a 429, with its header.
type Throttled struct{ Wait time.Duration }

func (t *Throttled) Error() string { return "throttled for " + t.Wait.String() }

// Stat reports a 429 as a *Throttled.
func Stat(c *http.Client, u string) error {
	resp, err := c.Head(u)
	if err == nil && resp.StatusCode == http.StatusTooManyRequests {
		d, _ := time.ParseDuration(resp.Header.Get("Retry-After") + "s")
		return fmt.Errorf("stat %s: %w", u, &Throttled{d})
	}
	return err
}
