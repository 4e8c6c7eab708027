// Package clients uses real clients in the ways that are compared with what resilint
// says of them. Each exported function is given the address of a loopback server.
package clients

import (
	"context"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
	"github.com/resilint/resilint/resil"
	"github.com/valyala/fasthttp"
)

const (
	limit = 500 * time.Millisecond
	pause = time.Millisecond
)

// send makes a request and reads all of its answer.
func send(ctx context.Context, client *http.Client, method, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, "http://"+address, nil)
	if err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	return response, err
}

func HTTPDefault(address string) { http.Get("http://" + address) }

func HTTPClientTimeout(address string) {
	send(context.Background(), &http.Client{Timeout: limit}, http.MethodGet, address)
}

func HTTPDeadline(address string) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	send(ctx, http.DefaultClient, http.MethodGet, address)
}

func HTTPTransportTimeouts(address string) {
	transport := &http.Transport{DialContext: (&net.Dialer{Timeout: limit}).DialContext, TLSHandshakeTimeout: limit, IdleConnTimeout: limit}
	send(context.Background(), &http.Client{Transport: transport}, http.MethodGet, address)
}

func retryingResty() *resty.Client {
	return resty.New().SetRetryCount(2).SetRetryWaitTime(pause).SetRetryMaxWaitTime(10 * pause)
}

func RestyDefault(address string) { resty.New().R().Get("http://" + address) }

func RestyRetries(address string) { retryingResty().R().Post("http://" + address) }

func RestyRetriesStatuses(address string) {
	retryingResty().AddRetryAfterErrorCondition().R().Get("http://" + address)
}

func RestyTimeout(address string) { retryingResty().SetTimeout(limit).R().Get("http://" + address) }

func RestyDeadline(address string) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	retryingResty().R().SetContext(ctx).Get("http://" + address)
}

func quickRetryable() *retryablehttp.Client {
	client := retryablehttp.NewClient()
	client.Logger, client.RetryWaitMin, client.RetryWaitMax = nil, pause, 10*pause
	return client
}

func RetryableDefault(address string) {
	quickRetryable().Post("http://"+address, "text/plain", []byte("order"))
}

func RetryableLinear(address string) {
	client := quickRetryable()
	client.RetryMax, client.Backoff = 1, retryablehttp.LinearJitterBackoff
	client.Get("http://" + address)
}

func RetryableTryTimeout(address string) {
	client := quickRetryable()
	client.RetryMax, client.HTTPClient.Timeout = 2, limit
	client.Get("http://" + address)
}

func RetryableWholeTimeout(address string) {
	client := quickRetryable().StandardClient()
	client.Timeout = limit
	client.Get("http://" + address)
}

func FastHTTPDefault(address string) { new(fasthttp.Client).Get(nil, "http://"+address) }

func FastHTTPPost(address string) { new(fasthttp.Client).Post(nil, "http://"+address, nil) }

func FastHTTPReadTimeout(address string) {
	(&fasthttp.Client{ReadTimeout: limit}).Get(nil, "http://"+address)
}

func resilClient(config resil.TransportConfig) *http.Client {
	config.Policy.Backoff.Base = pause
	return &http.Client{Transport: resil.NewTransport(config)}
}

func ResilGet(address string) {
	send(context.Background(), resilClient(resil.TransportConfig{}), http.MethodGet, address)
}

func ResilPost(address string) {
	send(context.Background(), resilClient(resil.TransportConfig{}), http.MethodPost, address)
}

func ResilTimeout(address string) {
	send(context.Background(), resilClient(resil.TransportConfig{Timeout: limit}), http.MethodGet, address)
}
