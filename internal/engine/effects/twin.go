package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
)

// This file tells the interpreter's memo what a call can read of this package's
// values, and how to make them again.

// matters reports whether a link is more than a value that the call does not ask for.
func (c *Context) matters(in *abs.Inputs) bool {
	key, ok := c.key.(*abs.Boxed)
	return c.key == nil || ok && in.Uses(key.Type)
}

// Walk implements abs.Composite. What a call does hangs on whether its context has
// limits, but not on their lengths or places: a replay takes those from its own.
func (c *Context) Walk(in *abs.Inputs, path abs.ID) {
	if !in.Reach(path, &c.Object, c) {
		return
	}
	if c.flat != nil {
		c.flat.walk(in, path)
		return
	}
	if c.matters(in) {
		in.Add(path, abs.Mix(abs.Mix(abs.ID(c.origin), abs.Hash(c.Setting)), abs.Bits(c.detached, c.Deaf, c.late, c.limit != nil, c.limit != nil && c.limit.Length > 0)))
		if c.limit != nil && in.Reach(abs.Mix(path, 1), &c.limit.Object, c.limit) && in.Literal {
			in.Add(path, c.limit.id())
		}
		if in.Literal {
			in.Add(path, c.Made.ID())
		}
		if c.canceller != nil {
			in.Walk(abs.Mix(path, 2), c.canceller)
		}
		in.Walk(abs.Mix(path, 3), abs.Tuple{c.client, c.key, c.value, c.switches})
	}
	parent := c.parent
	for link, ok := parent.(*Context); ok && !link.matters(in); link, ok = parent.(*Context) {
		parent = link.parent
	}
	in.Walk(abs.Mix(path, 4), parent)
}

func (l *Lineage) walk(in *abs.Inputs, path abs.ID) {
	in.Add(path, abs.Mix(abs.ID(l.Origin)<<8|abs.ID(l.Vague), abs.Bits(l.Cancellable, l.Detached, l.obscured, l.sent)))
	for i, limit := range l.Limits {
		at := abs.Mix(path, abs.ID(i)+16)
		if in.Add(at, abs.Bits(limit.Length > 0)); in.Reach(at, &limit.Object, limit) && in.Literal {
			in.Add(at, limit.id())
		}
	}
	for i, canceller := range l.Cancellers {
		in.Reach(abs.Mix(path+1, abs.ID(i)), &canceller.Object, canceller)
	}
	ends := append([]abs.Value{l.Root, l.Source, l.Client}, l.Linked...)
	for i, end := range ends {
		at := abs.Mix(path+2, abs.ID(i))
		if link, ok := end.(*Context); !ok {
			in.Walk(at, end)
		} else if link != nil && in.Reach(at, &link.Object, link) && in.Literal {
			in.Add(at, link.Made.ID())
		}
	}
}

// Copy implements abs.Composite.
func (c *Context) Copy(k *abs.Copier) abs.Value { return c.twin(k) }

func (c *Context) twin(k *abs.Copier) *Context {
	return abs.Twin(k, c, func(t *Context) {
		t.id, t.Frame, t.Scope, t.limit, t.canceller = k.ID(c.id), c.Frame.Twin(k), c.Scope.twin(k), c.limit.twin(k), k.Cell(c.canceller)
		t.parent, t.client, t.key, t.value, t.switches = k.Value(c.parent), k.Value(c.client), k.Value(c.key), k.Value(c.value), k.Value(c.switches)
		if c.flat != nil {
			t.flat = new(c.flat.twin(k))
		}
	})
}

func (d *deadline) Walk(in *abs.Inputs, path abs.ID) { in.Walk(abs.Mix(path, 1), d.of) }
func (d *deadline) Copy(k *abs.Copier) abs.Value     { return &deadline{k.Value(d.of)} }

func (l *Limit) twin(k *abs.Copier) *Limit {
	return abs.Twin(k, l, func(t *Limit) { t.frame, t.user, t.published = l.frame.Twin(k), 0, nil })
}

func twins[T any](k *abs.Copier, items []T, twin func(T, *abs.Copier) T) []T {
	items = slices.Clone(items)
	for i, item := range items {
		items[i] = twin(item, k)
	}
	return items
}

func (l Lineage) twin(k *abs.Copier) Lineage {
	l.Limits, l.Root, l.Linked = twins(k, l.Limits, (*Limit).twin), k.Value(l.Root), k.Values(l.Linked)
	l.Cancellers = twins(k, l.Cancellers, func(c *abs.Cell, k *abs.Copier) *abs.Cell { return k.Cell(c) })
	l.Source, l.Client = l.Source.twin(k), l.Client.twin(k)
	return l
}

func (s *Scope) twin(k *abs.Copier) *Scope {
	return abs.Twin(k, s, func(t *Scope) {
		t.Parent, t.Frame, t.Limit, t.source = s.Parent.twin(k), s.Frame.Twin(k), s.Limit.twin(k), k.Cell(s.source)
		t.asks, t.Patience, t.receives, t.sends = k.Cell(s.asks), s.Patience.twin(k), nil, nil
		t.Waiter, t.WaitedIn, t.Answer, t.awaits = s.Waiter.Twin(k), s.WaitedIn.twin(k), k.Cell(s.Answer), nil
		t.farewell, t.herald, t.switches = k.Cell(s.farewell), nil, nil // those matter only while it runs
		if r, ok := k.Context.(*recording); ok && s.Kind == TaskScope {
			t.waits = r.w.Root.diary.taskWaits(s)
			r.tasks = append(r.tasks, s)
		}
		if k.Context == nil {
			t.awaits = twins(k, s.awaits, (*Scope).twin)
		}
	})
}

func (h *History) twin(k *abs.Copier) *History {
	return abs.Twin(k, h, func(t *History) {
		if h.Prev != nil {
			t.limits, t.scope = twins(k, h.limits, (*Limit).twin), h.scope.twin(k)
			t.follow(h.Prev.twin(k))
		}
	})
}

// Walk implements abs.Composite. A call that reads an answer depends on its operation.
func (o *Operation) Walk(in *abs.Inputs, path abs.ID) { in.Reach(path, &o.Object, o) }

// Copy implements abs.Composite.
func (o *Operation) Copy(k *abs.Copier) abs.Value { return o.twin(k) }

func (o *Operation) twin(k *abs.Copier) *Operation {
	return abs.Twin(k, o, func(t *Operation) {
		t.Innermost, t.Scope, t.Lineage, t.Conn = o.Innermost.Twin(k), o.Scope.twin(k), o.Lineage.twin(k), k.Cell(o.Conn)
		t.peer.Address = k.Spelling(o.peer.Address)
		t.Frame, t.Notes, t.Layers, t.onTrail = t.Innermost, o.Notes.twin(k), slices.Clone(o.Layers), nil
		for i, layer := range o.Layers {
			t.Layers[i].Scope = layer.Scope.twin(k)
		}
		t.answer.uses, t.answer.returnedTo = slices.Clip(o.answer.uses), o.answer.returnedTo+t.Innermost.Depth-o.Innermost.Depth
		if r, ok := k.Context.(*recording); ok {
			r.closeEvidence(o, t, k)
		}
	})
}

// twin returns the notes as far as they are about what the run made.
func (n *Notes) twin(k *abs.Copier) *Notes {
	t := *n
	t.Reported, t.SlotIn, t.woken, t.Earlier, t.trail = k.Cell(n.Reported), k.Cell(n.SlotIn), k.Value(n.woken), n.Earlier.twin(k), nil
	for _, s := range [...]*abs.Serial{&t.Slot, &t.MaybeSlot, &t.spawned, &t.stopped, &t.sent, &t.loud} {
		k.Serial(s)
	}
	return &t
}
