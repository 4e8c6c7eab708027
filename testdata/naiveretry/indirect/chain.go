package indirect

import (
	"net/http"
	"time"
)

type (
	Chain interface {
		Next(req *http.Request, index int) (*http.Response, error)
	}
	Link interface {
		Intercept(chain Chain, index int, req *http.Request) (*http.Response, error)
	}
	links []Link
)

func (l links) Next(req *http.Request, index int) (*http.Response, error) {
	if index < len(l) {
		return l[index].Intercept(l, index+1, req)
	}
	return http.DefaultTransport.RoundTrip(req) // want notimeout/call
}

type Resender struct{}

func (Resender) Intercept(chain Chain, index int, req *http.Request) (resp *http.Response, err error) {
	return resend(chain, index, req)
}

func resend(chain Chain, index int, req *http.Request) (resp *http.Response, err error) {
	if resp, err = chain.Next(req, index); err != nil {
		time.Sleep(time.Second)
		return resend(chain, index, req) // want naiveretry/fixed-pause
	}
	return resp, nil
}

func SendsThroughItsChain(url string) {
	req, _ := http.NewRequest(http.MethodGet, url, nil)
	links{Resender{}}.Next(req, 0)
}
