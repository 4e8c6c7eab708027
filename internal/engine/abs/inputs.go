package abs

import "math"

// A Composite is a kind of value that another package defines.
type Composite interface {
	Value
	// Walk adds to in what a call can read of the value, which it reaches by path.
	Walk(in *Inputs, path ID)
	// Copy returns the counterpart of the value.
	Copy(c *Copier) Value
}

// Inputs is what a call can read, given the names that it uses. Two calls whose
// inputs have one Shape do the same, to the objects that they reach by the same paths.
type Inputs struct {
	Shape ID
	// Identity also tells apart unknown values that are alike, and Marks are theirs.
	Identity ID
	Marks    Marks
	// Literal asks for a Shape that is the same only if the verdicts are, with nothing to replay.
	Literal bool
	// Partial reports that the Shape could be another if the call used more names.
	Partial bool

	h       *Heap
	names   *Footprint
	reached []reached
	deep    bool // the walk goes on into what writers have made
	// Values without an Object can be shared many times over too. shared has the
	// paths of those that lie inside others, and depth says how far in the walk is.
	shared map[Value]ID
	depth  int
}

type reached struct {
	object *Object
	whole  any // of which object is a part
	path   ID
	slot   int32 // in a mould, its place in the walk
}

// Reset starts on the inputs of a call that uses names.
func (in *Inputs) Reset(h *Heap, names *Footprint) {
	*in = Inputs{h: h, names: names, reached: in.reached[:0], shared: in.shared}
	clear(in.shared)
}

// lasts reports whether an object is known by its identity, and not by what it holds.
func (in *Inputs) lasts(o *Object) bool { return o.era == eternal || !in.deep && in.h.lasts(o) }

// Soiled adds what the call can read of the package variables and the other objects that last.
func (in *Inputs) Soiled() {
	h := in.h
	for _, s := range h.soiled {
		if c := s.Cell; c.value != nil && (in.has(c.hash) || c.parent != nil && in.has(c.parent.whole())) && !s.isClean() {
			in.stored(c.id, c, in.has(c.whole()))
		}
	}
	h.Steps += len(h.soiled) / 16
}

// Uses reports whether the call may use a name.
func (in *Inputs) Uses(name string) bool { return in.has(Hash(name)) }

func (in *Inputs) has(name ID) bool {
	used := in.names.has(name)
	in.Partial = in.Partial || !used
	return used
}

// Add notes a fact about what lies at path.
func (in *Inputs) Add(path, fact ID) { in.Shape += Mix(path, Mix(fact, 13)) }

// Reach notes that whole, whose Object is o, lies at path. It reports whether its
// parts are still to be walked.
func (in *Inputs) Reach(path ID, o *Object, whole any) bool {
	if in.lasts(o) {
		in.Add(path, o.Born)
		return false
	}
	if i := int(o.slot); i < len(in.reached) && in.reached[i].object == o {
		in.Add(path, in.reached[i].path)
		return false
	}
	in.h.Steps++
	o.slot, in.reached = int32(len(in.reached)), append(in.reached, reached{object: o, whole: whole, path: path})
	// A rehearsal treats what is older than the retry as its settings.
	in.Add(path, Bits(o.Born < in.h.Numbers.Began))
	return true
}

// Walk adds a value, which may be nil, and what the call can reach from it.
func (in *Inputs) Walk(path ID, v Value) {
	switch v := v.(type) {
	case nil:
	case Constant, Text:
		in.Add(path, v.Identity())
	case *Number:
		value := Mix(ID(v.N), math.Float64bits(v.F))
		if v.Marks&(Guess|Counted) == Guess && in.h.Numbers.Began == 0 {
			value = Bits(v.AsFloat() > 0) // only a rehearsal watches how a stand-in changes
		}
		in.Add(path, Mix(value, Mix(ID(v.Marks), Mix(ID(v.least), ID(v.most)))))
		in.identify(path, v.Identity(), v.Marks)
	case *Truth:
		in.Add(path, Mix(v.Identity(), ID(v.Marks)))
	case *Unknown:
		in.unknown(path, v)
	case *Cell:
		in.cell(path, v)
	case *Record:
		if in.isFirst(path, v) {
			in.record(path, v, true)
		}
	case *Slice:
		in.Add(path, Mix(ID(v.offset<<16|v.length), ID(v.marks)))
		in.cell(Mix(path, 1), v.array)
	case *Boxed:
		in.Add(path, Mix(Hash(v.Type), ID(v.Marks)))
		in.Walk(Mix(path, 1), v.Value)
	case *OneOf:
		if in.Add(path, ID(v.marks)); in.isFirst(path, v) {
			in.depth++
			in.list(path, v.values)
			in.depth--
		}
	case Tuple:
		in.list(path, v)
	case *Closure:
		in.closure(path, v)
	case *Error:
		in.error(path, v)
	case Composite:
		v.Walk(in, path)
	}
}

// isFirst is Reach for a value that has no Object.
func (in *Inputs) isFirst(path ID, v Value) bool {
	if in.h.Steps++; in.depth < 2 {
		return true
	}
	first, seen := in.shared[v]
	switch {
	case seen:
		in.Add(path, first)
	case in.shared == nil:
		in.shared = map[Value]ID{v: path}
	default:
		in.shared[v] = path
	}
	return !seen
}

func (in *Inputs) identify(path, id ID, marks Marks) {
	in.Identity, in.Marks = in.Identity+Mix(path, id), in.Marks|marks
}

func (in *Inputs) list(path ID, values []Value) {
	for i, v := range values {
		in.Walk(Mix(path, ID(i)+16), v)
	}
}

func (in *Inputs) record(path ID, r *Record, whole bool) {
	in.Add(path, Mix(Hash(r.Type), r.Made.ID()))
	in.Walk(Mix(path, 1), r.Base)
	in.h.Steps += len(r.Fields) / 4
	for _, f := range r.Fields {
		name := Hash(f.Name)
		if inner, ok := f.Value.(*Record); ok && !whole && in.has(name) {
			in.record(Mix(path, name), inner, in.has(wholeField(name)))
		} else if whole || in.has(name) {
			in.Walk(Mix(path, name), f.Value)
		}
	}
}

func (in *Inputs) unknown(path ID, u *Unknown) {
	if in.lasts(&u.Object) {
		in.Add(path, Mix(u.ID, ID(u.Marks)))
		return
	}
	if !in.Reach(path, &u.Object, u) {
		return
	}
	in.Add(path, Mix(ID(u.Marks), Bits(u.Whole, u.Exact, u.lengthOf != nil)))
	if u.Text != "" {
		in.Add(path, Hash(u.Text))
	}
	in.identify(path, u.ID, u.Marks)
	in.beneath(path, u)
}

// beneath adds what has been written to the variables that an unknown leads to.
func (in *Inputs) beneath(path ID, u *Unknown) {
	if c := u.target; c != nil {
		whole := in.has(c.whole())
		if first, ok := c.value.(*Unknown); !ok || first.of != u {
			in.stored(Mix(path, 3), c, whole)
		}
		in.kids(Mix(path, 3), c, whole)
	}
	for _, part := range u.parts {
		if (part.target != nil || part.parts != nil) && (part.name == pointeeName || in.has(part.name)) {
			in.beneath(Mix(path, part.name), part)
		}
	}
}

func (in *Inputs) cell(path ID, c *Cell) {
	switch {
	case in.lasts(&c.Object):
		in.Add(path, c.id)
	case c.parent != nil:
		in.Add(path, c.hash)
		in.cell(Mix(path, 4), c.parent)
	case c.of != nil:
		in.unknown(Mix(path, 5), c.of)
	case in.Reach(path, &c.Object, c):
		whole := c.whole()
		in.Add(path, Mix(Mix(whole, c.Made.ID()), ID(c.Length)<<8|ID(c.Class)))
		if in.deep {
			in.Add(path, c.For.ID())
		}
		in.stored(Mix(path, 6), c, in.has(whole))
		in.kids(path, c, in.has(whole))
	}
}

func (in *Inputs) stored(path ID, c *Cell, whole bool) {
	if r, ok := c.value.(*Record); ok {
		in.record(path, r, whole)
	} else {
		in.Walk(path, c.value)
	}
	if c.value != nil && c.Set != nil {
		in.Add(path, c.Set.ID())
	}
}

func (in *Inputs) kids(path ID, c *Cell, whole bool) {
	in.h.Steps += len(c.kids) / 8
	for _, kid := range c.kids {
		if (kid.value != nil || kid.kids != nil) && (whole || in.has(kid.hash)) {
			path, whole := Mix(path, kid.hash), whole || in.has(kid.whole())
			in.stored(path, kid, whole)
			in.kids(path, kid, whole)
		}
	}
}

func (in *Inputs) closure(path ID, c *Closure) {
	name := Hash(c.Name)
	if in.Add(path, name); !in.Reach(path, &c.Object, c) || !in.has(name) {
		return
	}
	if c.Native != nil && c.Bindings == nil {
		in.Add(path, c.ID)
	}
	in.list(path, c.Bindings)
	in.Walk(Mix(path, 1), c.Receiver)
}

func (in *Inputs) error(path ID, e *Error) {
	if in.lasts(&e.Object) {
		in.Add(path, e.ID)
		return
	}
	if !in.Reach(path, &e.Object, e) {
		return
	}
	in.Add(path, Mix(Mix(Hash(e.Text), Hash(e.Tag)), Mix(ID(e.Marks), Bits(e.Vague))))
	in.list(path, e.Wraps)
	in.Walk(Mix(path, 1), e.Detail)
	for _, parts := range [2]map[string]Value{e.Types, e.Methods} {
		for _, name := range sortedKeys(parts) {
			in.Walk(Mix(path, Hash(name)), parts[name])
		}
	}
}
