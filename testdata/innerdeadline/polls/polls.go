// Package polls has a timeout for each try under a library's long poll.
package polls

import (
	"context"
	"net/http"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

var client = &http.Client{Timeout: 5 * time.Second}

func up(ctx context.Context, url string) bool {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	resp, err := client.Do(req)
	if err != nil {
		return false
	}
	resp.Body.Close()
	return resp.StatusCode == http.StatusOK
}

func UntilUp(ctx context.Context, url string) error {
	return wait.PollUntilContextTimeout(ctx, time.Second, 5*time.Minute, true, func(ctx context.Context) (bool, error) {
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		resp, err := client.Do(req)
		if err != nil {
			return false, nil
		}
		resp.Body.Close()
		return resp.StatusCode == http.StatusOK, nil
	})
}

func Once(ctx context.Context, url string) bool {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute) // want innerdeadline/cut-short
	defer cancel()
	return up(ctx, url)
}
