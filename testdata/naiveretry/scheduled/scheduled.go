// Package scheduled has retries whose next attempt is queued or put on a timer.
package scheduled

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"net/http"
	"time"
)

type job struct {
	url   string
	tries int
}

func requeuedAtOnce(c *http.Client, jobs chan job) {
	for j := range jobs { // want naiveretry/no-pause
		if err := get(c, j.url); err != nil && j.tries < 5 {
			j.tries++
			jobs <- j
		}
	}
}

func requeuedAfterBackoff(c *http.Client, jobs chan job) {
	for j := range jobs {
		if err := get(c, j.url); err != nil && j.tries < 5 {
			j.tries++
			time.AfterFunc(rand.N(time.Second<<j.tries), func() { jobs <- j })
		}
	}
}

func appendedToWorkList(c *http.Client, urls []string) {
	for len(urls) > 0 { // want naiveretry/no-pause
		u := urls[0]
		urls = urls[1:]
		if get(c, u) != nil {
			urls = append(urls, u)
		}
	}
}

func indexStepsBack(c *http.Client, urls []string) {
	for i := 0; i < len(urls); i++ { // want naiveretry/fixed-pause
		if get(c, urls[i]) != nil {
			time.Sleep(time.Second)
			i--
		}
	}
}

func AfterFuncWithBackoff(c *http.Client, u string, n int) {
	if get(c, u) != nil && n < 8 {
		time.AfterFunc(rand.N(time.Second<<n), func() { AfterFuncWithBackoff(c, u, n+1) })
	}
}

func pauseIsAContextTimeout(ctx context.Context, db *sql.DB) (err error) {
	for i := range 5 {
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		pause, cancel := context.WithTimeout(ctx, rand.N(time.Second<<i))
		<-pause.Done()
		cancel()
	}
	return err
}

func get(c *http.Client, u string) error {
	resp, err := c.Get(u)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
