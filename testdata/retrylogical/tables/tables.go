// Package tables has retries whose statuses come from an array or a field.
package tables

import (
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"
)

var retried = [600]bool{403: true, 404: true, 500: true, 502: true}

func arrayOfStatuses(c *http.Client, u string) error {
	for i := range 4 {
		resp, err := c.Get(u) // want retrylogical/http
		if err != nil {
			return err
		}
		resp.Body.Close()
		if !retried[resp.StatusCode] {
			return nil
		}
		backOff(i)
	}
	return errors.New("gave up")
}

type Client struct {
	http    *http.Client
	retryOn []int
}

func New(c *http.Client) *Client {
	return &Client{http: c, retryOn: []int{403, 500}}
}

func (c *Client) StatusesInField(u string) error {
	for i := range 4 {
		resp, err := c.http.Get(u) // want retrylogical/http
		if err != nil {
			return err
		}
		resp.Body.Close()
		if !slices.Contains(c.retryOn, resp.StatusCode) {
			return nil
		}
		backOff(i)
	}
	return errors.New("gave up")
}

func backOff(i int) { time.Sleep(rand.N(100 * time.Millisecond << i)) }
