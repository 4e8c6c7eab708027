// Package resends has retries that ignore Retry-After, or send the wrong key or body.
package resends

import (
	"bytes"
	crand "crypto/rand"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

var client = &http.Client{Timeout: time.Second}

func Busy() (*http.Response, error) {
	for i := 0; ; i++ {
		resp, err := client.Head("http://a.test")
		if err != nil || resp.StatusCode != http.StatusTooManyRequests || i == 3 {
			return resp, err
		}
		time.Sleep(rand.N(time.Second << i))
	}
}

func Linear() (*http.Response, error) {
	c := retryablehttp.NewClient()
	c.HTTPClient.Timeout = time.Second
	c.Backoff = retryablehttp.LinearJitterBackoff
	return c.Get("http://a.test")
}

func Key(payload []byte) (resp *http.Response, err error) {
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodPost, "http://a.test", bytes.NewReader(payload))
		req.Header.Set("Idempotency-Key", crand.Text())
		if resp, err = client.Do(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return resp, err
}

func NoKey(payload []byte) (resp *http.Response, err error) {
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodPost, "http://a.test", bytes.NewReader(payload)) // no fix: the server may not honour a key
		if resp, err = client.Do(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return resp, err
}

func Reader(payload []byte) (resp *http.Response, err error) {
	body := bytes.NewReader(payload)
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodPut, "http://a.test", body)
		if resp, err = client.Do(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return resp, err
}

func Buffer(text string) (resp *http.Response, err error) {
	var body bytes.Buffer
	body.WriteString(text)
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodPut, "http://a.test", &body)
		if resp, err = client.Do(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return resp, err
}

func Request(payload []byte) (resp *http.Response, err error) {
	req, _ := http.NewRequest(http.MethodPut, "http://a.test", bytes.NewReader(payload))
	for i := range 3 {
		if resp, err = client.Do(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return resp, err
}
