package clients

import (
	"context"
	"errors"
	"net/http"
	"time"

	avast "github.com/avast/retry-go/v4"
	backoff4 "github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/failsafehttp"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
	"github.com/failsafe-go/failsafe-go/timeout"
	jpillora "github.com/jpillora/backoff"
	"github.com/resilint/resilint/resil"
	sethvargo "github.com/sethvargo/go-retry"
	"k8s.io/apimachinery/pkg/util/wait"
	clientgo "k8s.io/client-go/util/retry"
)

var (
	errRejected = errors.New("rejected")
	errFailed   = errors.New("failed")
)

// get fails with errRejected on a 4xx status.
func get(ctx context.Context, address string) error {
	switch response, err := send(ctx, http.DefaultClient, http.MethodGet, address); {
	case err != nil:
		return err
	case response.StatusCode >= 500:
		return errFailed
	case response.StatusCode >= 400:
		return errRejected
	}
	return nil
}

// getMarked gives errRejected a library's mark for what must not be retried.
func getMarked(address string, mark func(error) error) error {
	err := get(context.Background(), address)
	if errors.Is(err, errRejected) {
		return mark(err)
	}
	return err
}

func CenkaltiV4(address string) {
	policy := backoff4.WithMaxRetries(backoff4.NewExponentialBackOff(backoff4.WithInitialInterval(pause)), 2)
	backoff4.Retry(func() error { return getMarked(address, backoff4.Permanent) }, policy)
}

func CenkaltiV5(address string) {
	try := func() (bool, error) { return false, getMarked(address, backoff5.Permanent) }
	backoff5.Retry(context.Background(), try, backoff5.WithBackOff(backoff5.NewConstantBackOff(pause)), backoff5.WithMaxTries(2))
}

func Avast(address string) {
	avast.Do(func() error { return getMarked(address, avast.Unrecoverable) }, avast.MaxDelay(pause))
}

func AvastRetryIf(address string) {
	avast.Do(func() error { return getMarked(address, avast.Unrecoverable) }, avast.MaxDelay(pause), avast.Attempts(2), avast.RetryIf(func(error) bool { return true }))
}

func Sethvargo(address string) {
	sethvargo.Do(context.Background(), sethvargo.WithMaxRetries(2, sethvargo.NewExponential(pause)), func(ctx context.Context) error {
		err := get(ctx, address)
		if errors.Is(err, errFailed) {
			return sethvargo.RetryableError(err)
		}
		return err
	})
}

func Jpillora(address string) {
	backoff := &jpillora.Backoff{Min: pause}
	for get(context.Background(), address) != nil && backoff.Attempt() < 2 {
		time.Sleep(backoff.Duration())
	}
}

func WaitSteps(address string) {
	wait.ExponentialBackoff(wait.Backoff{Steps: 3, Duration: pause, Factor: 2}, func() (bool, error) {
		err := get(context.Background(), address)
		if errors.Is(err, errRejected) {
			return false, err
		}
		return err == nil, nil
	})
}

func WaitCap(address string) {
	wait.ExponentialBackoff(wait.Backoff{Steps: 100, Duration: pause, Factor: 2, Cap: 10 * pause}, func() (bool, error) {
		return get(context.Background(), address) == nil, nil
	})
}

func WaitPollTimeout(address string) {
	wait.PollUntilContextTimeout(context.Background(), pause, limit, true, func(ctx context.Context) (bool, error) { return true, get(ctx, address) })
}

func ClientGoOnError(address string) {
	clientgo.OnError(clientgo.DefaultRetry, func(err error) bool { return !errors.Is(err, errRejected) }, func() error { return get(context.Background(), address) })
}

func Failsafe(address string) {
	policy := retrypolicy.NewBuilder[any]().AbortOnErrors(errRejected).WithMaxDuration(time.Minute).Build()
	failsafe.With(policy).Run(func() error { return get(context.Background(), address) })
}

func FailsafeHandles(address string) {
	policy := retrypolicy.NewBuilder[any]().HandleErrors(errFailed).WithMaxRetries(3).Build()
	failsafe.With(policy).Run(func() error { return get(context.Background(), address) })
}

func FailsafeTransport(address string) {
	transport := failsafehttp.NewRoundTripper(nil, failsafehttp.NewRetryPolicyBuilder().Build())
	send(context.Background(), &http.Client{Transport: transport}, http.MethodPost, address)
}

func FailsafeTimeout(address string) {
	failsafe.With[any](retrypolicy.NewWithDefaults[any](), timeout.New[any](limit)).RunWithExecution(func(e failsafe.Execution[any]) error {
		return get(e.Context(), address)
	})
}

func FailsafeTimeoutUnused(address string) {
	failsafe.With(timeout.New[any](limit)).Run(func() error { return get(context.Background(), address) })
}

func ResilRetry(address string) {
	resil.Retry(context.Background(), resil.Policy{Attempts: 2, Backoff: resil.Backoff{Base: pause}}, func(ctx context.Context) (*http.Response, error) {
		response, err := send(ctx, http.DefaultClient, http.MethodGet, address)
		if err != nil {
			return nil, err
		}
		return response, resil.CheckResponse(response)
	})
}

func TwoLayers(address string) {
	avast.Do(func() error {
		_, err := retryingResty().R().Get("http://" + address)
		return err
	}, avast.MaxDelay(pause), avast.Attempts(2))
}
