// Package constructors has a policy that is built here and used only by importers.
package constructors

import (
	"net/http"

	"github.com/go-resty/resty/v2"
)

func NewThrottledClient() *resty.Client {
	throttled := func(r *resty.Response, _ error) bool { return r.StatusCode() == http.StatusTooManyRequests }
	return resty.New().SetRetryCount(3).AddRetryCondition(throttled) // want pushback/ignored
}
