package resil

import (
	"math/big"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"
)

func retryAfter(headerPairs ...string) time.Duration {
	return RetryAfter(&http.Response{Header: header(headerPairs...)})
}

func TestRetryAfter(t *testing.T) {
	const date = "Sun, 06 Nov 1994 08:49:00 GMT"
	for value, want := range map[string]time.Duration{
		"":                               0,
		"0":                              0,
		" 120 ":                          2 * time.Minute,
		"-1":                             0,
		"+1":                             0,
		"1.5":                            0,
		"soon":                           0,
		"9223372037":                     century,
		"99999999999999999999":           century,
		"99999999999999999999x":          0,
		"Sun, 06 Nov 1994 08:49:37 GMT":  37 * time.Second,
		"Sunday, 06-Nov-94 08:49:37 GMT": 37 * time.Second,
		"Sun Nov  6 08:49:37 1994":       37 * time.Second,
		"Sun, 06 Nov 1994 08:48:00 GMT":  0,
		"Fri, 31 Dec 9999 23:59:59 GMT":  century,
	} {
		wantEqual(t, "RetryAfter of "+value, retryAfter("Retry-After", value, "Date", date), want)
	}
	wantEqual(t, "RetryAfter(nil)", RetryAfter(nil), 0)

	inAnHour := time.Now().Add(time.Hour).UTC().Format(http.TimeFormat)
	wantEqual(t, "RetryAfter with no Date", retryAfter("Retry-After", inAnHour).Round(time.Hour), time.Hour)
}

var hardNumbers = []string{
	"", "0", "1", "007", "-1", "+1", "1e9", "1_0", "0x10", "１", "9223372037", "9223372036855",
	"9223372036854775807", "9223372036854775808", "-9223372036854775808", "18446744073709551617",
	"99999999999999999999x",
}

var digits = regexp.MustCompile(`^[0-9]+$`)

// exactly returns min(s×unit − since, century) by arithmetic that cannot
// overflow, if s is a count.
func exactly(s string, unit time.Duration, since int64) (time.Duration, bool) {
	if !digits.MatchString(s) {
		return 0, false
	}
	n, _ := new(big.Int).SetString(s, 10)
	n.Mul(n, big.NewInt(int64(unit))).Sub(n, big.NewInt(since))
	if !n.IsInt64() {
		return century, true
	}
	return min(time.Duration(n.Int64()), century), true
}

func FuzzRetryAfter(f *testing.F) {
	for _, s := range hardNumbers {
		f.Add(s, "")
	}
	const first, last = "Mon, 01 Jan 0001 00:00:00 GMT", "Fri, 31 Dec 9999 23:59:59 GMT"
	f.Add(first, last)
	f.Add(last, first)
	f.Fuzz(func(t *testing.T, value, date string) {
		got := retryAfter("Retry-After", value, "Date", date)
		value = strings.TrimSpace(value)
		if _, err := http.ParseTime(value); err != nil {
			want, _ := exactly(value, time.Second, 0)
			wantEqual(t, "RetryAfter", got, want)
		} else if got < 0 || got > century {
			t.Errorf("RetryAfter = %v, want 0 to a century", got)
		}
	})
}

func FuzzDeadlineHeaders(f *testing.F) {
	for _, s := range hardNumbers {
		f.Add(s, "1700000001000")
		f.Add("", s)
	}
	now := time.UnixMilli(1700000000000)
	f.Fuzz(func(t *testing.T, remaining, absolute string) {
		want, wantOK := exactly(remaining, time.Millisecond, 0)
		if !wantOK {
			want, wantOK = exactly(absolute, time.Millisecond, now.UnixNano())
		}
		got, ok := readDeadline(header("X-Deadline-Remaining", remaining, "X-Deadline", absolute), now)
		wantEqual(t, "time left", got, want)
		wantEqual(t, "ok", ok, wantOK)
	})
}
