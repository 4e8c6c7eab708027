package catalog

import (
	"slices"
	"time"

	"golang.org/x/mod/semver"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// This file has what the clients of services, brokers and stores share.

// clientField holds the client through which an object works.
const clientField = "<client>"

// exchange sends the call's arguments to the peer of a client and waits for the
// answer. It returns the error.
func exchange(c *call, client, ctx value) value {
	return errorOf(c, c.Perform(exchangeOp(c, client, ctx)))
}

func exchangeOp(c *call, client, ctx value) effects.Op {
	return effects.Op{
		Protocol: trace.Other, Context: ctx, Target: []value{client}, Payload: dataArgs(c), Causes: transportCauses,
		Brief: briefMethod.MatchString(ir.BaseName(c.Name)),
	}
}

// underContext is an exchange that only its context bounds.
var underContext = talks(func(c *call) value { return c.Answer(exchange(c, c.Arg(0), contextOf(c))) })

// givesUp is an exchange that takes no context, and that the library ends after d, or
// after a time that is not known if d is zero.
func givesUp(d time.Duration) row {
	return talks(func(c *call) value {
		return c.Answer(exchange(c, c.Arg(0), ownLimit(c, abs.Or(abs.Duration(d), c.Make.Setting(ir.Duration)))))
	})
}

// cannotBeLimited is an exchange to which the user has no way to give a limit. As a
// finding could not be acted on, it is unknown, for the given reason.
func cannotBeLimited(why string) row {
	return talks(func(c *call) value {
		op := exchangeOp(c, c.Arg(0), ownLimit(c, c.Make.Setting(ir.Duration)))
		op.Caveat, op.Pooled = why, trace.Unknown
		return c.Answer(errorOf(c, c.Perform(op)))
	})
}

// cleansUp is an exchange that ends a transaction, a cursor or a session. It is right to give
// it a context of its own, and it sends nothing if all has ended already.
var cleansUp = talks(func(c *call) value {
	ctx := contextOf(c)
	if c.Contexts.HasDeadline(ctx) {
		ctx = ownLimit(c, c.Make.Setting(ir.Duration))
	}
	return c.Answer(aside(c, effects.Op{Protocol: trace.Other, Context: ctx, Stage: effects.Ends}))
})

// aside performs an operation that only goes on with the work of another. It is not
// made to fail, since any retry is that of the other. It returns the error.
func aside(c *call, op effects.Op) value {
	op.Causes, op.Pooled = nil, trace.Fine
	c.Perform(op)
	return c.Make.Reply(ir.Error)
}

// clientOnly returns what bounds a call that has no form that takes a context: the
// limit in a field of its client. See ownLimit for the root.
func clientOnly(c *call, client value, field string) value {
	root := c.Make.Callers(ir.Context)
	if c.Seen(client) && !abs.IsSet(c.Get(client, field)) {
		root = c.Contexts.None()
	}
	return c.Contexts.ThroughClient(root, client, field)
}

// subscribes is a call that is meant to wait for what the peer sends next.
func subscribes(why string) row {
	return talks(func(c *call) value {
		op := effects.Op{Protocol: trace.Other, Context: contextOf(c), LongLived: why}
		return c.Answer(errorOf(c, c.Perform(op)))
	})
}

// ownLimit returns what bounds a call that gives up by itself and has no form
// that takes a context. The root is unknown so that the caller is not told to
// pass one.
func ownLimit(c *call, d value) value {
	return c.Contexts.WithLimit(c.Make.Unknown(ir.Context), trace.LimitLibrary, d)
}

// withSomeLimit returns ctx with a limit of the library's, whose length is not known.
func withSomeLimit(c *call, ctx value) value {
	return c.Contexts.WithLimit(ctx, trace.LimitLibrary, c.Make.Setting(ir.Duration))
}

// defaultLimit applies a library's limit of d unless ctx has a deadline.
func defaultLimit(c *call, ctx, d value) value {
	if c.Contexts.HasDeadline(ctx) {
		return ctx
	}
	return c.Contexts.WithLimit(ctx, trace.LimitLibrary, d)
}

// connects dials an address and returns a new object of the named type, and the error.
func connects(c *call, ctx, address value, typ string) value {
	outcome := c.Perform(effects.Op{Protocol: trace.Dial, Context: ctx, Target: []value{address}, Causes: dialCauses})
	if outcome.Failure != nil {
		return c.Answer(errorOf(c, outcome), abs.Zero)
	}
	return c.Answer(c.Make.Reply(ir.Error), c.NewWith(typ, fields{addressField: address}))
}

// narrowed returns a copy of the receiver that differs by the method and its
// arguments, as a query does by each condition. That tells a retry from a new request.
func narrowed(c *call) value {
	clone := c.Clone(c.Arg(0))
	c.Set(clone, contentField, c.Computed(ir.Other, append(dataArgs(c), c.Get(clone, contentField))...))
	return clone
}

// storedError gives the error that the receiver keeps of its operation, and fills
// in any destination.
func storedError(c *call) value {
	c.Decode(c.Arg(1), c.Make.Reply(ir.Other))
	return c.Answer(abs.Classed(c.Get(c.Arg(0), errField), ir.Error))
}

// anySet reports whether any of some fields of an object may be other than zero.
func anySet(c *call, object value, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return abs.IsSet(c.Get(object, name)) })
}

// cappedDoubling returns the jittered wait after attempt n, counted from 0.
func cappedDoubling(c *call, n int, base, limit time.Duration) value {
	return c.Numbers.Jitter(c.Numbers.Min(c.Numbers.Grow(abs.Duration(base), abs.Int(2), n), abs.Duration(limit)))
}

// notOfTransport is a test of an error that only an answer from the peer can pass.
func notOfTransport(c *call) value {
	err := c.Arg(0)
	excluded := abs.Any(abs.Not(abs.Failed(err)), failedAs(c, err, trace.TimedOut), failedAs(c, err, trace.Refused), failedAs(c, err, trace.Broken))
	if is, known := abs.Known(excluded); is && known && !abs.IsUnknown(err) {
		return abs.False
	}
	return c.Computed(ir.Bool, err)
}

func isNegative(d value) bool {
	n, known := abs.IntOf(d)
	return known && n < 0
}

func limitIfSet(c *call, ctx value, kind trace.LimitKind, d value) value {
	if !abs.IsSet(d) || isNegative(d) {
		return ctx
	}
	return c.Contexts.WithLimit(ctx, kind, d)
}

func libraryLimit(c *call, ctx value, d time.Duration) value {
	return c.Contexts.WithLimit(ctx, trace.LimitLibrary, abs.Duration(d))
}

// olderThan reports whether the user's version of a package is known to precede version.
func olderThan(c *call, path, version string) bool {
	for _, lib := range c.Libraries() {
		if lib.Path == path {
			return lib.Version != "" && semver.Compare(lib.Version, version) < 0
		}
	}
	return false
}
