// Package recursive has a retry layer that is made of recursion.
package recursive

import (
	"math/rand/v2"
	"net/http"
	"time"
)

func getRecursively(c *http.Client, u string, n int) error {
	err := get(c, u)
	if err != nil && n < 3 {
		backOff(n)
		return getRecursively(c, u, n+1)
	}
	return err
}

func loopAroundRecursion(c *http.Client, u string) error {
	return tryThreeTimes(func() error { return getRecursively(c, u, 0) }) // want nestedretry/multiplied
}

func tryThreeTimes(f func() error) (err error) {
	for i := range 3 {
		if err = f(); err == nil {
			return nil
		}
		backOff(i)
	}
	return err
}

func backOff(i int) { time.Sleep(rand.N(100 * time.Millisecond << i)) }

func get(c *http.Client, u string) error {
	resp, err := c.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
