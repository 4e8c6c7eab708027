package resil

import "time"

const (
	headerDeadline       = "X-Deadline"           // Unix milliseconds
	headerRemaining      = "X-Deadline-Remaining" // milliseconds
	headerRetryAfter     = "Retry-After"
	headerShouldRetry    = "X-Should-Retry"
	headerIdempotencyKey = "Idempotency-Key"
)

// century caps durations that come from a peer. It is as good as forever, and
// leaves room to add to it without overflow.
const century = 100 * 365 * 24 * time.Hour

// parseDuration parses s as a count of units, saturating at a century.
func parseDuration(s string, unit time.Duration) (time.Duration, bool) {
	n, ok := parseCount(s, int64(century/unit))
	return time.Duration(n) * unit, ok
}

// parseCount parses a string of decimal digits, saturating at limit, which
// must be less than a tenth of the largest int64. (strconv reports an overflow
// before it has seen whether the rest of the string is well formed.)
func parseCount(s string, limit int64) (int64, bool) {
	var n int64
	for _, c := range []byte(s) {
		if c < '0' || c > '9' {
			return 0, false
		}
		n = min(n*10+int64(c-'0'), limit)
	}
	return n, s != ""
}
