package fasthttp

import (
	"context"
	"time"

	"github.com/resilint/resilint/resil"
	"github.com/valyala/fasthttp"
)

func Default(address string) {
	fasthttp.Get(nil, address) // want notimeout/call
	fasthttp.GetTimeout(nil, address, time.Second)
}

func WriteTimeout(resp *fasthttp.Response) {
	client := &fasthttp.Client{WriteTimeout: time.Second} // want notimeout/client `ReadTimeout`
	client.Do(fasthttp.AcquireRequest(), resp)
}

// CallersRequest may be given a request that has a timeout.
func CallersRequest(req *fasthttp.Request, resp *fasthttp.Response) { fasthttp.Do(req, resp) }

func Limited(resp *fasthttp.Response) {
	req := fasthttp.AcquireRequest()
	(&fasthttp.Client{ReadTimeout: time.Second}).Do(req, resp)
	(&fasthttp.Client{}).DoTimeout(req, resp, time.Second)
}

func OnItsOwnRetries(ctx context.Context, address string) {
	client := &fasthttp.Client{ReadTimeout: time.Second}
	req, resp := fasthttp.AcquireRequest(), fasthttp.AcquireResponse()
	req.SetRequestURI(address)
	for attempt := range 3 { // want nestedretry/multiplied `15 requests`
		if client.Do(req, resp) == nil {
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func Post(ctx context.Context, address string) {
	client := &fasthttp.Client{ReadTimeout: time.Second}
	req, resp := fasthttp.AcquireRequest(), fasthttp.AcquireResponse()
	req.SetRequestURI(address)
	req.Header.SetMethod(fasthttp.MethodPost)
	for attempt := range 3 {
		if client.Do(req, resp) == nil && resp.StatusCode() == fasthttp.StatusOK { // want retrylogical/http
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}
