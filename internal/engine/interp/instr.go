package interp

import (
	"go/token"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// instr runs an instruction that does not end its block.
func (m *Machine) instr(f *Frame, in *ir.Instr) abs.Value {
	h := m.Heap
	arg := func(i int) abs.Value { return m.get(f, in.Args[i]) }
	switch in.Op {
	case ir.Copy:
		return arg(0)
	case ir.Alloc:
		return h.NewCellFrom(in.Class, f.origin(in))
	case ir.Make:
		return m.make(in, arg(0))
	case ir.Load:
		return m.lately(f, in, configured(in, m.borrow(f, arg(0), abs.Classed(h.Through(arg(0), h.Load), in.Class))))
	case ir.Store:
		m.observer.Keeps(arg(0), arg(1), in.Class)
		m.Store(arg(0), m.escape(m.gathered(f, in, arg(1))), f.Here())
	case ir.FieldAddr:
		if in.Name == m.Tells {
			m.Signs |= trace.MethodRead
		}
		return h.Through(arg(0), func(c *abs.Cell) abs.Value { return c.Kid(in.Name, in.Key, in.Class) })
	case ir.Field:
		return configured(in, h.Project(abs.Unbox(arg(0)), in.Name, in.Key, in.Class))
	case ir.IndexAddr:
		return m.element(f, arg(0), arg(1))
	case ir.Index:
		return abs.Classed(h.Through(h.ElementAddress(h.Holding(arg(0)), arg(1)), h.Load), in.Class)
	case ir.Subslice:
		if in.Flags&ir.Window == 0 {
			return h.Subslice(in.Class, arg(0), arg(1), nil)
		}
		return h.Subslice(in.Class, arg(0), arg(1), arg(2))
	case ir.Lookup:
		v, ok := h.Lookup(arg(0), arg(1), in.Class)
		if u, unseen := v.(*abs.Unknown); unseen && !ok.Is(true) && !in.Class.Scalar() && f.Func.Refills(in, isMapStore) {
			v = u.With(u.Marks | abs.Cached)
		}
		return withOk(in, v, ok)
	case ir.MapStore:
		m.observer.Keeps(nil, arg(2), 0)
		for _, table := range abs.Alternatives(arg(0)) {
			entry, v := h.Entry(h.CellAt(table), arg(1), arg(2))
			m.Store(entry, v, abs.Place{})
		}
	case ir.Next:
		return m.nextItem(arg(0))
	case ir.Unary:
		return unary(&h.Numbers, in, arg(0))
	case ir.Binary:
		return binary(h, in, arg(0), arg(1))
	case ir.Convert:
		return h.Numbers.Convert(arg(0), in.Class)
	case ir.Box:
		return m.box(in, m.escape(arg(0)))
	case ir.Assert:
		return m.assertion(in, arg(0))
	case ir.Extract:
		return abs.Classed(extract(h, arg(0), in), in.Class)
	case ir.Closure:
		return m.newClosure(&abs.Closure{Name: in.Name, Bindings: m.getAll(f, in.Args), Yield: in.Flags&ir.Yield != 0})
	case ir.Bind:
		return m.newClosure(&abs.Closure{Name: in.Name, Receiver: arg(0), Dynamic: in.Flags&ir.Dynamic != 0})
	case ir.Builtin:
		return m.builtin(in, m.getAll(f, in.Args))
	case ir.Call, ir.Invoke, ir.Apply:
		return m.callStatement(f, in, m.getAll(f, in.Args))
	case ir.Send, ir.Receive, ir.Select:
		return m.observer.Channel(in, m.getAll(f, in.Args))
	default:
		return h.Computed(in.Class, "", m.getAll(f, in.Args)...)
	}
	return nil
}

// element returns &list[index]. One value stands for the objects in a list, so a rehearsal notes which is picked.
func (m *Machine) element(f *Frame, list, index abs.Value) abs.Value {
	address := m.Heap.ElementAddress(list, index)
	if m.Mode.Rehearsing && f.Own() && abs.MarksOf(index)&(abs.Random|abs.Opaque|abs.Tally) != 0 && abs.Refers(m.Heap.Through(address, m.Heap.Load)) {
		m.Depends(0)
		m.Pick = abs.Mix(m.Pick, index.Identity())
	}
	return address
}

// configured returns the field that in has read. The backends or notifiers that an object
// holds are as many as it is set up with, and so no input of any size.
func configured(in *ir.Instr, field abs.Value) abs.Value {
	if in.Flags&ir.Plugins == 0 {
		return field
	}
	return abs.Unmarked(field, abs.Input)
}

// lately returns the value that in has loaded, as other turns or goroutines may have left it.
func (m *Machine) lately(f *Frame, in *ir.Instr, v abs.Value) abs.Value {
	switch {
	case in.Flags&(ir.State|ir.Late) == 0 || m.Mode.Rehearsing || m.Mode.Probing:
	case in.Flags&ir.State != 0:
		return m.Heap.Stale(v, in.Class)
	case v == abs.Zero && m.Rank > f.rank:
		// The path is one that such a change has opened, as in if c.connected { c.conn.Write(p) }.
		if key := m.Heap.CellAt(m.get(f, in.Args[0])).Key; key != "" {
			return m.stores.Stored(key, in.Class, false)
		}
	}
	return v
}

func isMapStore(in *ir.Instr) bool { return in.Op == ir.MapStore }

// origin returns that of the variable which in allocates. It is mostly the same as the last time.
func (f *Frame) origin(in *ir.Instr) *abs.Origin {
	var made, behalf abs.Place
	if in.At.Line > 0 {
		made, behalf = f.Here(), f.OnBehalfOf()
	}
	known := f.code.site(in)
	if known.origin == nil || known.origin.For != behalf {
		known.origin = &abs.Origin{Type: in.Name, Length: in.N, Made: made, For: behalf}
	}
	return known.origin
}

func withOk(in *ir.Instr, v abs.Value, ok *abs.Truth) abs.Value {
	if in.Flags&ir.CommaOk != 0 {
		return abs.Tuple{v, ok}
	}
	return v
}

func extract(h *abs.Heap, results abs.Value, in *ir.Instr) abs.Value {
	if t, ok := results.(abs.Tuple); ok && in.N < len(t) {
		return t[in.N]
	}
	return h.Derived(in.Class, abs.Mix(results.Identity(), abs.ID(in.N)), abs.Inherited(results)|abs.Opaque)
}

func (m *Machine) box(in *ir.Instr, v abs.Value) abs.Value {
	if in.Name == "" {
		return v // of a type parameter
	} else if _, passed := abs.Chief(v).(*abs.Boxed); passed {
		return v // a model of a wrapper has returned the very interface value that it was given
	}
	b := &abs.Boxed{Type: in.Name, Value: v, Methods: in.Methods}
	if in.Flags&ir.Keyed != 0 {
		b.Marks = abs.Keyed
	}
	m.observer.Boxes(b)
	return b
}

func unary(numbers *abs.Arithmetic, in *ir.Instr, x abs.Value) abs.Value {
	switch in.Token {
	case token.NOT:
		return abs.Not(x)
	case token.SUB:
		return numbers.Apply(token.SUB, abs.Zero, x, in.Class, false)
	}
	return numbers.Apply(token.XOR, abs.Int(-1), x, in.Class, false)
}

func binary(h *abs.Heap, in *ir.Instr, x, y abs.Value) abs.Value {
	switch in.Token {
	case token.EQL:
		return equality(in, x, y)
	case token.NEQ:
		return equality(in, x, y).Negated()
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		return abs.Order(in.Token, x, y)
	}
	if in.Class == ir.String {
		return h.Concatenate(x, y)
	}
	return h.Numbers.Apply(in.Token, x, y, in.Class, in.Flags&ir.Growth != 0)
}

// equality returns x == y, with what its branches learn.
func equality(in *ir.Instr, x, y abs.Value) *abs.Truth {
	if in.Args[0] < 0 && in.Args[1] >= 0 {
		x, y = y, x // nil == err
	}
	t := abs.Equal(x, y)
	if in.Flags&ir.Incidental != 0 && t.Firm == abs.Expected {
		t = &abs.Truth{Marks: t.Marks}
	}
	if t.Firm == abs.Certain {
		return t
	}
	if y == abs.Zero && abs.IsClass(x, ir.Pointer) && abs.MarksOf(x)&abs.Reply != 0 {
		return &abs.Truth{Value: t.Value, Firm: t.Firm, Marks: t.Marks, Test: &abs.Test{Present: x.Identity()}}
	}
	text, _ := y.(abs.Text)
	n, isNumber := y.(*abs.Number)
	test := abs.Test{Text: text, Picks: t.Firm == abs.Open && abs.MarksOf(x)&abs.Input != 0 && (text != "" || isNumber && !n.IsZero())}
	if subject, ok := x.(*abs.OneOf); ok && y == abs.Zero {
		if present := abs.Alternatives(subject); present[0] != abs.Zero {
			test.Subject, test.Failed = subject, subject.Among(present)
		}
	}
	if test == (abs.Test{}) {
		return t
	}
	return &abs.Truth{Value: t.Value, Firm: t.Firm, Marks: t.Marks, Test: new(test), When: true}
}

func (m *Machine) make(in *ir.Instr, size abs.Value) abs.Value {
	switch in.Class {
	case ir.Chan:
		return m.observer.Channel(in, []abs.Value{size})
	case ir.Slice:
		return m.Heap.MakeSlice(size)
	}
	return m.Heap.NewCell(in.Class, "")
}

func (m *Machine) newClosure(c *abs.Closure) *abs.Closure {
	c.Object = m.Heap.NewObject()
	c.ID = m.Heap.Fresh()
	m.observer.Closure(c)
	return c
}

func (m *Machine) builtin(in *ir.Instr, args []abs.Value) abs.Value {
	h := m.Heap
	switch in.Name {
	case "len":
		return h.Length(args[0])
	case "append":
		if m.observer.Gathers(nil) {
			return h.Append(args[0], args[len(args)-1], abs.Input|abs.Guess)
		}
		return h.Append(args[0], args[len(args)-1], 0)
	case "copy":
		h.CopyElements(args[0], args[1])
	case "close":
		m.observer.Channel(in, args)
	case "min", "max":
		result, op := args[0], token.LSS
		if in.Name == "max" {
			op = token.GTR
		}
		for _, v := range args[1:] {
			result = h.Numbers.Extreme(op, result, v, in.Class)
		}
		return result
	case "recover":
		return abs.Hedge(abs.Zero)
	}
	return h.Computed(in.Class, in.Name, args...)
}

// gathered returns v as it is stored by the instruction in. What a callback or a helper
// appends to an older variable, for each row or message that a loop reads, is as large as the input.
func (m *Machine) gathered(f *Frame, in *ir.Instr, v abs.Value) abs.Value {
	if grown, ok := v.(*abs.Slice); ok && in.Flags&ir.Appended != 0 && m.observer.Gathers(m.Heap.CellAt(m.get(f, in.Args[0]))) {
		return grown.Marked(abs.Input | abs.Guess)
	}
	return v
}

// nextItem returns the next (ok, key, value) of a range over a map or string.
func (m *Machine) nextItem(table abs.Value) abs.Value {
	h, size := m.Heap, abs.Inherited(table)
	if size&abs.Input != 0 {
		m.observer.Feed(true)
	}
	// Each range over one map takes the same items.
	key := h.NewUnknown(0, size)
	if m.Mode.Rehearsing {
		key = h.Computed(0, "range", table)
	}
	v, _ := h.Lookup(table, key, 0)
	return abs.Tuple{&abs.Truth{}, key, v}
}

// escape notes that v is put somewhere. If it points to a setting, that is how
// a flag parser gets to fill it in.
func (m *Machine) escape(v abs.Value) abs.Value {
	if c, ok := v.(*abs.Cell); ok && c.Class.Scalar() && m.Heap.Shallow(c) == abs.Zero {
		m.Heap.Forget(c, 0)
	}
	return v
}

// Store writes v through a pointer. If that can point to several variables, each
// is taken to be the one: on the path where it matters, it is.
func (m *Machine) Store(pointer, v abs.Value, at abs.Place) {
	if c, ok := pointer.(*abs.Cell); ok {
		m.store(c, v, at)
		return
	}
	for _, target := range abs.Alternatives(abs.Unbox(pointer)) {
		m.store(m.Heap.CellAt(target), v, at)
	}
}

func (m *Machine) store(c *abs.Cell, v abs.Value, at abs.Place) {
	_, function := v.(*abs.Closure)
	if at.At.Line > 0 && !function {
		c.Set = new(at)
	}
	if function || abs.MarksOf(v)&abs.Stepped != 0 {
		v = m.observer.Stores(c, v)
	}
	m.Heap.Store(c, v)
}
