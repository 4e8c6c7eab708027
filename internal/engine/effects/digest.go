package effects

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A run with general inputs has its operations judged where it is made, once for each
// kind of context. What a further caller can add is its own deadline, context, retry or
// fan-out. This file keeps the operations that show the worst of each.

// Generalise implements interp.Control.
func (x control) Generalise(v abs.Value, class ir.Class) abs.Value {
	if method, ok := v.(abs.Text); ok && (trace.Reads(string(method)) || trace.Repeats(string(method))) {
		return v
	} else if _, ok := v.(*Context); ok || class == ir.Context {
		return x.withClients(x.flatten(v), v)
	}
	return nil
}

// withClients returns flat with those values of ctx that are a library's objects, such as a client or a transaction.
func (x control) withClients(flat, ctx abs.Value) abs.Value {
	for link, ok := ctx.(*Context); ok && link.flat == nil; link, ok = link.parent.(*Context) {
		if held, ok := link.value.(*abs.Boxed); ok && x.w.library.Covers(ir.PackageOf(held.Type)) {
			key, _ := link.key.(*abs.Boxed)
			if key != nil && x.w.kit.Contexts.Value(ctx, key.Type, key) == link.value {
				flat = x.w.kit.Contexts.WithValue(flat, key, held)
			}
		}
	}
	return flat
}

// flatten returns a context that has the limits of ctx, and says nothing else of it.
func (x control) flatten(ctx abs.Value) abs.Value {
	if link, ok := ctx.(*Context); ok && link.flat != nil || abs.IsUnknown(ctx) {
		return ctx
	}
	l := x.w.lineageOf(ctx)
	if n := len(l.Cancellers); n > 1 {
		l.Cancellers = l.Cancellers[n-1:]
		x.w.note(trace.WaitsUnseen) // no fix may rely on when it ends
	}
	if l.Linked = l.Linked[:min(len(l.Linked), 1)]; len(l.Limits) > 1 {
		l.Limits = []*Limit{slices.MinFunc(l.Limits, func(a, b *Limit) int { return cmp.Compare(uint64(a.Longest-1), uint64(b.Longest-1)) })}
	}
	flat := x.w.newContext(nil)
	flat.flat = &l
	return flat
}

// A bearing is what an operation of a run means to its caller.
type bearing struct {
	gap, inherits, limited, vague, stream, retried, spawned, detached bool
}

// representatives returns, of the operations with the same bearing, the one that can take longest. Their run began at since.
func representatives(since abs.Serial, operations []*Operation) []*Operation {
	if len(operations) <= caps.Representatives {
		return operations
	}
	type candidate struct {
		index  int
		weight int64
	}
	var kept []*Operation
	best := map[bearing]candidate{}
	for _, o := range operations {
		b, weight := bearingOf(since, o)
		if c, ok := best[b]; !ok {
			best[b], kept = candidate{len(kept), weight}, append(kept, o)
		} else if weight > c.weight || weight == c.weight && o.Innermost.Depth < kept[c.index].Innermost.Depth {
			best[b], kept[c.index] = candidate{c.index, weight}, o
		}
	}
	return kept
}

func bearingOf(since abs.Serial, o *Operation) (b bearing, weight int64) {
	l := &o.Lineage
	b = bearing{gap: o.Protocol == "", inherits: l.Root != nil && (l.Source == nil || l.Source.Born <= since), vague: l.Vague != 0, stream: o.LongLived != ""}
	for _, limit := range l.Limits {
		if limit.Born > since {
			b.limited, weight = true, max(weight, int64(limit.Length))
		}
	}
	for s := o.Scope; s != nil && s.Born > since; s = s.Parent {
		if s.Detaches() {
			return bearing{gap: b.gap, inherits: b.inherits, detached: true}, 0
		}
		b.spawned = b.spawned || s.Kind == TaskScope
		if retry := o.RetryIn(s); retry != nil {
			b.retried, weight = true, weight+int64(retry.Attempts)
		}
	}
	return b, weight
}
