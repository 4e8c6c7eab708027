// Package probes waits for a server to come up, which is no retry, beside loops that are.
package probes

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"
)

var client = &http.Client{Timeout: time.Second}

func UntilHealthy(url string) bool {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(200 * time.Millisecond) {
		if resp, err := client.Get(url); err == nil {
			resp.Body.Close()
			if resp.StatusCode == http.StatusOK {
				return true
			}
		}
	}
	return false
}

func up(url string) bool {
	resp, err := client.Get(url) // want lostdeadline/omitted
	if err != nil {
		return false
	}
	defer resp.Body.Close()
	return resp.StatusCode == http.StatusOK
}

func UntilUpOrCancelled(ctx context.Context, url string) error {
	for !up(url) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
	return nil
}

func FetchesUntilTimeRunsOut(url string) ([]byte, error) {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(time.Second) { // want naiveretry/fixed-pause
		if resp, err := client.Get(url); err == nil {
			defer resp.Body.Close()
			return io.ReadAll(resp.Body) // want call/none
		}
	}
	return nil, errors.New("gave up")
}

func PollsUntilAnyOtherStatus(url string, handle func([]string)) error {
	for {
		resp, err := client.Get(url)
		if err != nil {
			return err
		}
		if resp.StatusCode != http.StatusOK {
			return errors.New(resp.Status)
		}
		var news []string
		json.NewDecoder(resp.Body).Decode(&news)
		handle(news)
		time.Sleep(5 * time.Second)
	}
}

func CountsItsTries(url string, tries int) {
	for range tries { // want naiveretry/fixed-pause
		if up(url) { // want retrylogical/http
			return
		}
		time.Sleep(time.Second) // want pushback/incidental
	}
}

// It does not even close what it has no use for.
func UntilStarted(url string, patience time.Duration) bool {
	limit := time.After(patience)
	for {
		select {
		case <-limit:
			return false
		default:
		}
		if resp, err := client.Get(url); err == nil && resp.StatusCode == http.StatusOK {
			return true
		}
		time.Sleep(time.Second)
	}
}
