package retryablehttp

import (
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

func Default(address string) {
	client := retryablehttp.NewClient() // want notimeout/client naiveretry/no-jitter
	client.Get(address)
}

func jittered() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.HTTPClient.Timeout, client.Backoff = time.Second, retryablehttp.RateLimitLinearJitterBackoff
	return client
}

func Jitter(address string) { jittered().Get(address) }

func Post(address string) {
	jittered().Post(address, "text/plain", []byte("order")) // want unsaferetry/no-key
}

func IgnoresRetryAfter(address string) {
	client := retryablehttp.NewClient() // want pushback/ignored
	client.Backoff = retryablehttp.LinearJitterBackoff
	standard := client.StandardClient()
	standard.Timeout = time.Minute
	standard.Get(address)
}
