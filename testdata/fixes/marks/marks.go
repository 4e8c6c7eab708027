// Package marks has retry libraries that are not told which errors are final.
package marks

import (
	"context"
	"database/sql"
	"errors"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/cenkalti/backoff/v5"
	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/sethvargo/go-retry"
	"k8s.io/apimachinery/pkg/util/wait"
)

var client = &http.Client{Timeout: time.Second}

func Cenkalti() (*http.Response, error) {
	return backoff.Retry(context.Background(), func() (*http.Response, error) {
		resp, err := client.Head("http://a.test")
		if err != nil {
			return nil, err
		}
		if resp.StatusCode != http.StatusOK {
			return nil, errors.New(resp.Status)
		}
		return resp, nil
	})
}

func Tail(ctx context.Context, db *sql.DB, name *string) error {
	return backoff4.Retry(func() error {
		return db.QueryRowContext(ctx, "SELECT name FROM t").Scan(name)
	}, backoff4.NewExponentialBackOff())
}

func Avast() error {
	return avast.Do(func() error { return head("http://a.test") }, avast.Attempts(3))
}

func head(url string) error {
	resp, err := client.Head(url)
	if err != nil {
		return err
	}
	if resp.StatusCode >= 400 {
		return errors.New(resp.Status)
	}
	return nil
}

func RetryIf(ctx context.Context, db *sql.DB, name *string) error {
	return avast.Do(func() error {
		return db.QueryRowContext(ctx, "SELECT name FROM t").Scan(name)
	}, avast.RetryIf(func(err error) bool { return !errors.Is(err, context.Canceled) }))
}

func Sethvargo(ctx context.Context, db *sql.DB, name *string) error {
	policy := retry.WithMaxRetries(3, retry.WithJitterPercent(20, retry.NewExponential(time.Second)))
	return retry.Do(ctx, policy, func(ctx context.Context) error {
		if err := db.QueryRowContext(ctx, "SELECT name FROM t").Scan(name); err != nil {
			return retry.RetryableError(err)
		}
		return nil
	})
}

func Wait() error {
	return wait.ExponentialBackoff(wait.Backoff{Duration: time.Second, Factor: 2, Jitter: 1, Steps: 3}, func() (bool, error) {
		resp, err := client.Head("http://a.test")
		if err != nil || resp.StatusCode != http.StatusOK {
			return false, nil
		}
		return true, nil
	})
}

func CheckRetry() (*http.Response, error) {
	c := retryablehttp.NewClient()
	c.HTTPClient.Timeout = time.Second
	c.CheckRetry = func(_ context.Context, resp *http.Response, err error) (bool, error) {
		return err != nil || resp.StatusCode != http.StatusOK, nil
	}
	return c.Get("http://a.test")
}

func Condition() error {
	c := resty.New().SetTimeout(time.Second).SetRetryCount(3)
	c.AddRetryCondition(func(r *resty.Response, err error) bool {
		return err != nil || r.StatusCode() == http.StatusBadRequest || r.StatusCode() == http.StatusBadGateway
	})
	_, err := c.R().Get("http://a.test")
	return err
}
