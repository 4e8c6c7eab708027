// Package tokens has layers whose shared budget is a channel of tokens.
package tokens

import (
	"math/rand/v2"
	"net/http"
	"time"
)

func retryWhileTokensLast(budget <-chan struct{}, f func() error) (err error) {
	for i := range 3 {
		if err = f(); err == nil {
			return nil
		}
		select {
		case <-budget:
		default:
			return err
		}
		backOff(i)
	}
	return err
}

func layersShareTokens(budget <-chan struct{}, c *http.Client, u string) error {
	return retryWhileTokensLast(budget, func() error {
		return retryWhileTokensLast(budget, func() error { return get(c, u) })
	})
}

func backOff(i int) { time.Sleep(rand.N(100 * time.Millisecond << i)) }

func get(c *http.Client, u string) error {
	resp, err := c.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
