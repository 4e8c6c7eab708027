package machine

import "github.com/resilint/resilint/internal/model"

// HandOn notes that middleware passes a request with this context on to the rest
// of its chain, which makes the deadlines that it has set those of middleware.
func (c *Call) HandOn(ctx Value) {
	for _, l := range c.m.lineageOf(ctx, 0).limits {
		if l.Kind == model.LimitContext {
			l.Kind = model.LimitMiddleware
		}
	}
}

// HasDeadline reports whether a context is known to have a deadline.
func (c *Call) HasDeadline(ctx Value) bool { return len(c.m.lineageOf(ctx, 0).limits) > 0 }

// MayHold reports whether a context may hold a value under the key in a package
// variable. Values are not tracked, so it may unless all of its making was seen
// and no code has used the variable yet.
func (c *Call) MayHold(ctx Value, key string) bool {
	origin := c.m.lineageOf(ctx, 0).origin
	return origin == callersOrigin || origin == unseenOrigin || c.m.globals[key] != nil
}

// IsModel reports whether a function value was made by Func.
func (c *Call) IsModel(function Value) bool {
	f, ok := first(unbox(first(function))).(*closure)
	return ok && f.native != nil
}
