package machine

import (
	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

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

// WithValue is context.WithValue.
func (c *Call) WithValue(parent, key, value Value) Value {
	ctx := c.m.newContext(parent)
	ctx.key, ctx.value = key, value
	return ctx
}

// ContextValue returns what a context holds under a key of the named type: Zero if
// it is known to hold nothing. With a nil key, any key of that type matches.
func (c *Call) ContextValue(ctx Value, keyType string, key Value) Value {
	for range 4 * maxLineage {
		link, ok := ctx.(*scopedContext)
		if !ok {
			break
		}
		if held, ok := link.key.(*boxed); ok && held.typ == keyType && (key == nil || same(held, key)) {
			return link.value
		}
		if ctx = link.parent; ctx == nil {
			return Zero
		}
	}
	return c.m.derived(ir.Interface, mix(ctx.identity(), hash(keyType)), marksOf(ctx)&callers)
}

// IsModel reports whether a function value was made by Func.
func (c *Call) IsModel(function Value) bool {
	f, ok := first(unbox(first(function))).(*closure)
	return ok && f.native != nil
}
