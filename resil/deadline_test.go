//go:build go1.25

package resil

import (
	"context"
	"net/http"
	"strconv"
	"testing"
	"time"
)

func TestDeadline(t *testing.T) {
	const limit, notHandled = 10 * time.Second, -1
	// in gives the X-Deadline that is d after the start of a bubble.
	in := func(d time.Duration) string {
		return strconv.FormatInt(time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC).Add(d).UnixMilli(), 10)
	}
	for _, tc := range []struct {
		name                string
		remaining, absolute string
		want                time.Duration
	}{
		{"no header", "", "", limit},
		{"remaining shortens", "1500", "", 1500 * time.Millisecond},
		{"absolute shortens", "", in(time.Second), time.Second},
		{"remaining cannot extend", "60000", "", limit},
		{"absolute cannot extend", "", in(time.Hour), limit},
		{"sender's clock is behind", "2000", in(-time.Hour), 2 * time.Second},
		{"malformed remaining", "2s", in(time.Second), time.Second},
		{"both malformed", "1.5", "tomorrow", limit},
		{"negative", "-1", "-1", limit},
		{"overflows a duration", "9223372036855", "", limit},
		{"overflows an integer", "", "99999999999999999999", limit},
		{"nothing remains", "0", "", notHandled},
		{"in the past", "", in(-time.Second), notHandled},
	} {
		runBubble(t, tc.name, func(t *testing.T) {
			got := time.Duration(notHandled)
			server := direct(Deadline(limit)(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
				deadline, _ := r.Context().Deadline()
				got = time.Until(deadline)
			})))
			req := newRequest(t.Context(), t, "GET", testURL, nil)
			req.Header = header("X-Deadline-Remaining", tc.remaining, "X-Deadline", tc.absolute)
			code, err := roundTrip(server, req)
			wantErr(t, err, nil)
			wantEqual(t, "time given", got, tc.want)
			wantEqual(t, "answered 504", code == http.StatusGatewayTimeout, tc.want == notHandled)
		})
	}
}

func TestDeadlineEndsWhenClientLeaves(t *testing.T) {
	bubble(t, func(t *testing.T) {
		start, result := time.Now(), make(chan error)
		server := serve(t, Deadline(time.Minute)(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			result <- work(r.Context(), time.Hour)
		})))
		_, err := roundTrip(server, newRequest(cancelledAfter(t, time.Second), t, "GET", testURL, nil))
		wantErr(t, err, context.Canceled)
		wantErr(t, <-result, context.Canceled)
		wantEqual(t, "handler's time", time.Since(start), time.Second)
	})
}
