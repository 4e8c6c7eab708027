package resil

import (
	"net/http"
	"strings"
	"time"
)

// RetryAfter returns the pause that the Retry-After header of resp asks for,
// in seconds or as a date. A date is measured from the Date header, if there
// is one, because clocks differ.
//
// The result is 0 if resp is nil or the header is absent, malformed or in the
// past. It may be as much as a century: the caller must set its own limit.
func RetryAfter(resp *http.Response) time.Duration {
	if resp == nil {
		return 0
	}
	value := strings.TrimSpace(resp.Header.Get(headerRetryAfter))
	if value == "" {
		return 0
	}
	if d, ok := parseDuration(value, time.Second); ok {
		return d
	}
	then, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(resp.Header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(max(then.Sub(now), 0), century)
}

// StopRetrying tells the client not to retry the response that is about to be
// written to w, whatever its status, by setting "X-Should-Retry: false".
// [Transport] obeys it, and so does [Retry] through [CheckResponse].
func StopRetrying(w http.ResponseWriter) {
	w.Header().Set(headerShouldRetry, "false")
}

func saysStop(h http.Header) bool {
	return strings.EqualFold(h.Get(headerShouldRetry), "false")
}
