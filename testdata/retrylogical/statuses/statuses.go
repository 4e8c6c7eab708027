// Package statuses has loops that choose by HTTP status what to send again.
package statuses

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

var errGaveUp = errors.New("gave up")

func anythingBut2xx(c *http.Client, u string) (*http.Response, error) {
	for n := range 3 {
		resp, err := c.Get(u) // want retrylogical/http
		if err != nil {
			return nil, err
		}
		if resp.StatusCode/100 == 2 {
			return resp, nil
		}
		resp.Body.Close()
		time.Sleep(rand.N(time.Second << n)) // want pushback/incidental
	}
	return nil, errGaveUp
}

func transientClientErrorsOnly(c *http.Client, u string) (*http.Response, error) {
	for n := range 3 {
		resp, err := c.Get(u) // want retrylogical/fine
		if err != nil {
			return nil, err
		}
		switch resp.StatusCode {
		case http.StatusRequestTimeout, http.StatusTooEarly, http.StatusTooManyRequests, http.StatusBadGateway:
			resp.Body.Close()
			time.Sleep(rand.N(time.Second << n)) // want pushback/ignored
		default:
			return resp, nil
		}
	}
	return nil, errGaveUp
}

var retryOn = []int{http.StatusForbidden, http.StatusBadGateway}

func listIncludesForbidden(c *http.Client, u string) (*http.Response, error) {
	for n := range 3 {
		resp, err := c.Get(u) // want retrylogical/http `403`
		if err != nil || !slices.Contains(retryOn, resp.StatusCode) {
			return resp, err
		}
		resp.Body.Close()
		time.Sleep(rand.N(time.Second << n))
	}
	return nil, errGaveUp
}

func guardCanNeverHold(c *http.Client, u string) (*http.Response, error) {
	for n := range 3 {
		resp, err := c.Get(u) // want retrylogical/http
		if err != nil {
			return nil, err
		}
		code := resp.StatusCode
		if code == http.StatusOK || code >= 500 && code < 400 {
			return resp, nil
		}
		resp.Body.Close()
		time.Sleep(rand.N(time.Second << n)) // want pushback/incidental
	}
	return nil, errGaveUp
}

func breakLeavesOnlyTheSwitch(c *http.Client, u string) error {
	for n := range 3 {
		resp, err := c.Head(u) // want retrylogical/http
		if err != nil {
			return err
		}
		switch code := resp.StatusCode; {
		case code < 400:
			return nil
		case code < 500:
			break
		}
		time.Sleep(rand.N(time.Second << n)) // want pushback/incidental
	}
	return errGaveUp
}

func labelledBreak(c *http.Client, u string) error {
attempts:
	for n := range 3 {
		resp, err := c.Head(u) // want retrylogical/fine
		if err != nil {
			return err
		}
		switch code := resp.StatusCode; {
		case code < 400:
			return nil
		case code < 500:
			break attempts
		}
		time.Sleep(rand.N(time.Second << n)) // want pushback/incidental
	}
	return errGaveUp
}

func pollOnNotFoundAlone(c *http.Client, u string) (*http.Response, error) {
	for {
		resp, err := c.Get(u)
		if err != nil || resp.StatusCode != http.StatusNotFound {
			return resp, err
		}
		resp.Body.Close()
		time.Sleep(time.Second)
	}
}

func notFoundAmongTransient(c *http.Client, u string) (*http.Response, error) {
	for n := range 3 {
		resp, err := c.Get(u) // want retrylogical/unknown `about to appear`
		if err != nil || resp.StatusCode != http.StatusNotFound && resp.StatusCode < 500 {
			return resp, err
		}
		resp.Body.Close()
		time.Sleep(rand.N(time.Second << n)) // want pushback/incidental
	}
	return nil, errGaveUp
}

func notFoundAndForbidden(c *http.Client, u string) (*http.Response, error) {
	for n := range 3 {
		resp, err := c.Get(u) // want retrylogical/http `after 403 and 404`
		if err != nil || resp.StatusCode != http.StatusNotFound && resp.StatusCode != http.StatusForbidden {
			return resp, err
		}
		resp.Body.Close()
		time.Sleep(rand.N(time.Second << n))
	}
	return nil, errGaveUp
}

func unauthorizedWithNewToken(c *http.Client, u string, token func() string) (*http.Response, error) {
	for range 2 {
		req, err := http.NewRequest(http.MethodGet, u, nil)
		if err != nil {
			return nil, err
		}
		req.Header.Set("Authorization", "Bearer "+token())
		resp, err := c.Do(req)
		if err != nil || resp.StatusCode != http.StatusUnauthorized {
			return resp, err
		}
		resp.Body.Close()
	}
	return nil, errGaveUp
}

func unauthorizedWithSameToken(c *http.Client, u, token string) (*http.Response, error) {
	for n := range 3 {
		req, err := http.NewRequest(http.MethodGet, u, nil)
		if err != nil {
			return nil, err
		}
		req.Header.Set("Authorization", "Bearer "+token)
		resp, err := c.Do(req) // want retrylogical/http `401`
		if err != nil || resp.StatusCode != http.StatusUnauthorized {
			return resp, err
		}
		resp.Body.Close()
		time.Sleep(rand.N(time.Second << n))
	}
	return nil, errGaveUp
}
