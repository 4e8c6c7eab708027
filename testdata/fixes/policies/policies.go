// Package policies has library policies without jitter, growth or a limit.
package policies

import (
	"context"
	"net"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	"github.com/cenkalti/backoff/v5"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/sethvargo/go-retry"
	"k8s.io/apimachinery/pkg/util/wait"
)

func ping() error {
	conn, err := net.DialTimeout("tcp", "a.test:1", time.Second)
	if err != nil {
		return err
	}
	defer conn.Close()
	conn.SetDeadline(time.Now().Add(time.Second))
	_, err = conn.Write([]byte("PING\n"))
	return err
}

func Constant4() error {
	return backoff4.Retry(ping, backoff4.WithMaxRetries(backoff4.NewConstantBackOff(time.Second), 5)) // no fix: it has no jitter to switch on
}

func Option4() error {
	return backoff4.Retry(ping, backoff4.NewExponentialBackOff(backoff4.WithRandomizationFactor(0)))
}

func Literal4() error {
	return backoff4.Retry(ping, &backoff4.ExponentialBackOff{InitialInterval: time.Second, MaxInterval: time.Minute, Multiplier: 2, Clock: backoff4.SystemClock, Stop: backoff4.Stop})
}

func Field5() error {
	policy := backoff.NewExponentialBackOff()
	policy.RandomizationFactor = 0
	_, err := backoff.Retry(context.Background(), func() (bool, error) { return true, ping() }, backoff.WithBackOff(policy))
	return err
}

func Avast() error {
	return avast.Do(ping,
		avast.Attempts(4),
		avast.DelayType(avast.FixedDelay),
	)
}

func Sethvargo() error {
	return retry.Do(context.Background(), retry.WithMaxRetries(4, retry.NewConstant(time.Second)), func(context.Context) error {
		return retry.RetryableError(ping())
	})
}

func Wait() error {
	return wait.ExponentialBackoff(wait.Backoff{Duration: time.Second, Steps: 4}, func() (bool, error) {
		return ping() == nil, nil
	})
}

func Retryable() (int, error) {
	client := retryablehttp.NewClient()
	return status(client.Get("http://a.test"))
}

func status(resp *http.Response, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	return resp.StatusCode, resp.Body.Close()
}
