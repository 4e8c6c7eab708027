// Package flow has retries whose way through the code a fix must not change.
package flow

import (
	"bytes"
	"context"
	crand "crypto/rand"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v4"
)

var client = &http.Client{Timeout: time.Minute}

var errNotYet = errors.New("not yet")

func Poll(url string) error {
	for range 10 { // found
		resp, err := client.Head(url) // found
		if err == nil && resp.StatusCode == http.StatusOK {
			return nil
		}
		time.Sleep(time.Second)
	}
	return errNotYet
}

func PollByHelper(url string) (err error) {
	for range 10 { // found
		if err = check(url); err == nil { // found
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

type statusError struct{ status int }

func (e *statusError) Error() string { return http.StatusText(e.status) }

func check(url string) error {
	resp, err := client.Head(url) // found
	if err != nil {
		return err
	}
	if resp.StatusCode != http.StatusOK {
		return &statusError{status: resp.StatusCode}
	}
	return nil
}

func PollByLibrary(url string) error {
	return backoff.Retry(func() error { // found
		resp, err := client.Head(url)
		if err != nil {
			return err
		}
		if resp.StatusCode != http.StatusOK {
			return errors.New(resp.Status)
		}
		return nil
	}, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 9)) // found
}

func Fallback(ctx context.Context, url string) (string, error) {
	for i := 0; ; i++ { // found
		resp, err := client.Head(url) // found
		if err == nil && resp.StatusCode == http.StatusOK {
			return "fresh", nil
		}
		if i == 2 {
			break
		}
		time.Sleep(time.Second)
	}
	return "stale", nil
}

func FallbackAtOnce(ctx context.Context, url string) (string, error) {
	for range 3 { // found
		if check(url) == nil { // found
			return "fresh", nil
		}
	}
	return "stale", nil
}

func FallbackOnLastTurn(ctx context.Context, url string) (answer string, err error) {
	for i := range 3 { // found
		resp, err := client.Head(url) // found
		if err == nil && resp.StatusCode == http.StatusOK {
			return "fresh", nil
		}
		if i == 2 {
			answer = "stale"
		}
		time.Sleep(time.Second)
	}
	return answer, nil
}

// Consume and Rest go on until handle returns false.
func Consume(url string, handle func() bool) {
	for { // found
		_, err := client.Head(url)
		if err != nil {
			continue
		}
		if !handle() {
			return
		}
	}
}

func Rest(url string, handle func() bool) {
	for { // found
		if _, err := client.Head(url); err != nil {
			time.Sleep(100 * time.Millisecond)
		} else if !handle() {
			return
		}
	}
}

// A Shipper counts on a request to drain its buffer.
type Shipper struct{ pending bytes.Buffer }

func (s *Shipper) Ship(url, line string) (err error) {
	s.pending.WriteString(line)
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodPut, url, &s.pending) // found
		if _, err = client.Do(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return err
}

func ShipByMethod(url string, lines []string) (err error) {
	var s Shipper
	for _, line := range lines {
		err = errors.Join(err, s.Ship(url, line))
	}
	return err
}

func ShipInLoop(url string, lines []string) (err error) {
	var pending bytes.Buffer
	for _, line := range lines {
		pending.WriteString(line)
		for i := range 3 {
			req, _ := http.NewRequest(http.MethodPut, url, &pending) // found
			if _, err = client.Do(req); err == nil {
				break
			}
			time.Sleep(rand.N(time.Second << i))
		}
	}
	return err
}

func ShipByHelper(url string, lines []string) (err error) {
	pending := new(bytes.Buffer)
	for _, line := range lines {
		pending.WriteString(line)
		err = errors.Join(err, ship(url, pending))
	}
	return err
}

func ship(url string, pending *bytes.Buffer) (err error) {
	req, _ := http.NewRequest(http.MethodPut, url, pending) // found
	for i := range 3 {
		if _, err = client.Do(req); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return err
}

// Bid offers more after each refusal.
func Bid(url string) {
	offer := 1
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(strconv.Itoa(offer))) // found
		req.Header.Set("Idempotency-Key", crand.Text())
		resp, err := client.Do(req) // found
		if err == nil && resp.StatusCode == http.StatusOK {
			return
		} else if err == nil && resp.StatusCode == http.StatusPaymentRequired {
			offer++
		}
		time.Sleep(rand.N(time.Second << i))
	}
}

type bid struct{ offer int }

func (b *bid) raise() { b.offer++ }

func BidByMethod(url string) {
	b := new(bid)
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(strconv.Itoa(b.offer))) // found
		req.Header.Set("Idempotency-Key", crand.Text())
		resp, err := client.Do(req)
		if err == nil && resp.StatusCode == http.StatusOK {
			return
		} else if err == nil && resp.StatusCode == http.StatusPaymentRequired {
			b.raise()
		}
		time.Sleep(rand.N(time.Second << i))
	}
}

func BidInHeader(url string) {
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodPost, url, nil) // found
		req.Header.Set("Idempotency-Key", crand.Text())
		req.Header.Set("Offer", strconv.Itoa(i))
		if resp, err := client.Do(req); err == nil && resp.StatusCode == http.StatusOK { // found
			return
		}
		time.Sleep(rand.N(time.Second << i))
	}
}

func BidOnEach(url string) {
	for i := range 3 {
		failed := false
		for _, lot := range []string{"a", "b"} {
			req, _ := http.NewRequest(http.MethodPost, url, strings.NewReader(lot)) // found
			req.Header.Set("Idempotency-Key", crand.Text())
			_, err := client.Do(req)
			failed = failed || err != nil
		}
		if !failed {
			return
		}
		time.Sleep(rand.N(time.Second << i))
	}
}

func Downgrade(url string) error {
	encoding := "br"
	for i := range 3 {
		req, _ := http.NewRequest(http.MethodGet, url, nil)
		req.Header.Set("Accept-Encoding", encoding)
		resp, err := client.Do(req) // found
		if err == nil && resp.StatusCode == http.StatusOK {
			return nil
		}
		encoding = "identity"
		time.Sleep(rand.N(time.Second << i))
	}
	return errNotYet
}

func WithinSeconds(url string) error {
	end := time.Now().Add(5 * time.Second)
	for i := 0; time.Now().Before(end); i++ {
		resp, err := client.Head(url)
		if err != nil || resp.StatusCode != http.StatusTooManyRequests {
			return err
		}
		time.Sleep(rand.N(time.Millisecond << min(i, 8))) // found
	}
	return errNotYet
}
