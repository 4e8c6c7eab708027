package resil

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// A StatusError is an HTTP status of 400 or more, with the server's pushback.
type StatusError struct {
	Code       int
	RetryAfter time.Duration // see [RetryAfter]
	Stop       bool          // the server said [StopRetrying]
}

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.Code, http.StatusText(e.Code)))
}

// CheckResponse returns nil if the status of resp is below 400, and otherwise
// a [*StatusError]. It neither reads nor closes the body.
func CheckResponse(resp *http.Response) error {
	if resp.StatusCode < http.StatusBadRequest {
		return nil
	}
	return &StatusError{Code: resp.StatusCode, RetryAfter: RetryAfter(resp), Stop: saysStop(resp.Header)}
}

// TransientStatus reports whether an HTTP status is worth retrying:
// 408, 425, 429, 500, 502, 503 or 504.
func TransientStatus(code int) bool {
	switch code {
	case http.StatusRequestTimeout,
		http.StatusTooEarly,
		http.StatusTooManyRequests,
		http.StatusInternalServerError,
		http.StatusBadGateway,
		http.StatusServiceUnavailable,
		http.StatusGatewayTimeout:
		return true
	}
	return false
}

// asStatus returns the StatusError in the tree of err, or nil.
func asStatus(err error) *StatusError {
	var status *StatusError
	if errors.As(err, &status) {
		return status
	}
	return nil
}
