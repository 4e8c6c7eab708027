// Package loops has hand-written retries of 429 and 503.
package loops

import (
	"errors"
	"log"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"

	"github.com/resilint/resilint/resil"
)

func throttledOnOwnSchedule(c *http.Client, u string) (resp *http.Response, err error) {
	for n := range 5 {
		if resp, err = c.Head(u); err != nil || resp.StatusCode != http.StatusTooManyRequests {
			break
		}
		time.Sleep(rand.N(time.Second << n)) // want pushback/ignored `429`
	}
	return resp, err
}

func unavailableOnOwnSchedule(c *http.Client, u string) (*http.Response, error) {
	for n := 0; ; n++ {
		resp, err := c.Head(u)
		if err != nil || n == 4 {
			return resp, err
		}
		switch resp.StatusCode {
		case http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
			time.Sleep(rand.N(time.Second << n)) // want pushback/ignored `503`
		default:
			return resp, nil
		}
	}
}

func headerWithoutItsUnit(c *http.Client, u string) (resp *http.Response, err error) {
	for range 5 {
		if resp, err = c.Head(u); err != nil || resp.StatusCode != http.StatusTooManyRequests {
			break
		}
		seconds, _ := strconv.Atoi(resp.Header.Get("Retry-After"))
		time.Sleep(time.Duration(seconds)) // want pushback/ignored `nanoseconds`
	}
	return resp, err
}

func headerOnlyLogged(c *http.Client, u string) (resp *http.Response, err error) {
	for n := range 5 {
		if resp, err = c.Head(u); err != nil || resp.StatusCode != http.StatusTooManyRequests {
			break
		}
		log.Print("throttled for ", resp.Header.Get("Retry-After"))
		time.Sleep(rand.N(time.Second << n)) // want pushback/ignored
	}
	return resp, err
}

func headerWithFallback(c *http.Client, u string) (resp *http.Response, err error) {
	for n := range 5 {
		if resp, err = c.Head(u); err != nil || resp.StatusCode != http.StatusTooManyRequests {
			break
		}
		pause := rand.N(time.Second << n)
		if secs, err := strconv.Atoi(resp.Header.Get("retry-after")); err == nil {
			pause = time.Duration(secs) * time.Second
		}
		time.Sleep(pause) // want pushback/fine
	}
	return resp, err
}

func headerAsDate(c *http.Client, u string) (resp *http.Response, err error) {
	for range 5 {
		if resp, err = c.Head(u); err != nil || resp.StatusCode != http.StatusServiceUnavailable {
			break
		}
		at, err := http.ParseTime(resp.Header.Get("Retry-After"))
		if err != nil {
			return nil, err
		}
		<-time.After(time.Until(at)) // want pushback/fine
	}
	return resp, err
}

func longerOfHeaderAndBackoff(c *http.Client, u string) (resp *http.Response, err error) {
	for n := range 5 {
		if resp, err = c.Head(u); err != nil || !resil.TransientStatus(resp.StatusCode) {
			break
		}
		time.Sleep(max(resil.RetryAfter(resp), resil.Backoff{}.Delay(n))) // want pushback/fine
	}
	return resp, err
}

func bareServerErrors(c *http.Client, u string) (resp *http.Response, err error) {
	for n := range 5 {
		if resp, err = c.Head(u); err != nil || resp.StatusCode < 500 {
			break
		}
		time.Sleep(rand.N(time.Second << n)) // want pushback/incidental
	}
	return resp, err
}

func throttlingEndsTheCall(c *http.Client, u string) (resp *http.Response, err error) {
	for n := range 5 {
		if resp, err = c.Head(u); err == nil && resp.StatusCode != http.StatusBadGateway {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	if err == nil && resp.StatusCode == http.StatusTooManyRequests {
		return nil, errors.New("throttled")
	}
	return resp, err
}
