package fix

import (
	"math"
	"slices"
	"time"

	"github.com/resilint/resilint/internal/model"
)

func callsWhere(t *model.Trace, match func(*model.Call) bool) []*model.Call {
	return slices.DeleteFunc(t.Calls(), func(c *model.Call) bool { return !match(c) })
}

// distinct keeps one call for each operation in the user's code.
func distinct(calls []*model.Call) (kept []*model.Call) {
	for _, call := range calls {
		if !slices.ContainsFunc(kept, func(c *model.Call) bool { return c.Path.LastOwn() == call.Path.LastOwn() }) {
			kept = append(kept, call)
		}
	}
	return kept
}

// isStream reports whether a call may take any time when all is well.
func isStream(c *model.Call) bool {
	return c.Bound.Kind == model.LongLived || c.Streamed && c.Protocol != model.SQL
}

// attempts is how often a call may be made, as far as that is known.
func attempts(c *model.Call) time.Duration {
	n := time.Duration(1)
	for _, retry := range c.Retries {
		layer := time.Duration(max(retry.Attempts, 1))
		n = min(n, math.MaxInt64/layer) * layer // an overflow could make a divisor zero
	}
	return n
}

// outerLimits returns the limits on a call and on the caller who waits for it.
func outerLimits(c *model.Call) []*model.Limit {
	if c.Live == nil {
		return c.Limits
	}
	return slices.Concat(c.Limits, c.Live.Limits)
}

// timeout returns the length of a new limit on the calls. It fits the limits around
// the unbounded ones, and takes no time from those that have their own.
func (d *Draft) timeout(t *model.Trace, calls []*model.Call) (time.Duration, bool) {
	length, needed := d.editor.options.Timeout, time.Duration(0)
	for _, call := range calls {
		if outer := model.Shortest(call.Limits); outer != nil && call.Bound.Kind == model.Limited && !outer.Shared {
			needed = max(needed, outer.Length)
		}
	}
	length = max(length, needed)
	for _, call := range calls {
		if isStream(call) {
			return 0, false
		}
		if outer := model.Shortest(outerLimits(call)); outer != nil && call.Bound.Kind == model.Unbounded {
			rivals := 0
			for _, entry := range t.Entries {
				if slices.Contains(entry.Calls, call) {
					rivals = len(slices.DeleteFunc(slices.Clone(entry.Calls), func(c *model.Call) bool { return !slices.Contains(outerLimits(c), outer) }))
				}
			}
			length = min(length, rounded(outer.Length/time.Duration(max(rivals, 1))/attempts(call)))
		}
	}
	return length, length > 0 && length >= needed
}
