package abs

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// Same reports whether a and b are known to be one value.
func Same(a, b Value) bool {
	switch a := a.(type) {
	case Tuple:
		return false
	case *Number:
		b, ok := b.(*Number)
		return ok && *a == *b
	case *Truth:
		b, ok := b.(*Truth)
		return ok && *a == *b
	case *Boxed:
		b, ok := b.(*Boxed)
		return ok && a.Type == b.Type && Same(a.Value, b.Value)
	case *Unknown:
		b, ok := b.(*Unknown)
		return ok && a.ID == b.ID && (a.Marks^b.Marks)&Input == 0
	case *Record:
		b, ok := b.(*Record)
		return ok && a.Identity() == b.Identity()
	case *Closure:
		b, ok := b.(*Closure)
		return ok && a.ID == b.ID
	}
	return a == b
}

// identical reports whether a and b are the Same, and nothing more is known of one
// than of the other. A value can gain marks on one path only.
func identical(a, b Value) bool { return Same(a, b) && stampOf(a) == stampOf(b) }

// stampOf identifies what the Identity of a value leaves out: its marks, and where it was made.
func stampOf(v Value) (stamp ID) {
	switch v := v.(type) {
	case *Cell:
		return 0 // its marks are those of what it holds on the current path
	case *Boxed:
		return Mix(ID(v.Marks), stampOf(v.Value))
	case *OneOf:
		for _, alt := range v.values {
			stamp += stampOf(alt)
		}
		return Mix(ID(v.marks), stamp)
	case *Record:
		if v.stamp == 0 {
			v.stamp = Mix(v.Made.ID(), stampOf(v.Base)) + 1
			for _, f := range v.Fields {
				if inner := stampOf(f.Value); inner != 0 {
					v.stamp += Mix(Hash(f.Name), inner)
				}
			}
		}
		return v.stamp
	}
	return ID(MarksOf(v))
}

// joinSame joins two values that are the Same.
func (h *Heap) joinSame(a, b Value) Value {
	if a == b || stampOf(a) == stampOf(b) {
		return a
	}
	switch a := a.(type) {
	case *Unknown:
		if marks := MarksOf(b); a.Marks|marks != marks {
			return h.remarked(a, marks)
		}
		return b
	case *Boxed:
		b := b.(*Boxed)
		return &Boxed{a.Type, h.joinSame(a.Value, b.Value), a.Marks | b.Marks, a.Methods}
	case *Record:
		return h.joinRecord(a, b, 0)
	}
	return a
}

// remarked returns u with more marks.
func (h *Heap) remarked(u *Unknown, more Marks) *Unknown {
	if u.Marks|more == u.Marks {
		return u
	}
	marked := u.With(u.Marks | more)
	marked.Object, marked.spelling = h.NewObject(), SpellingOf(u)
	return marked
}

// Join returns a value that stands for both a and b, either of which may be nil.
// If they differ, it carries the marks of whatever chose between them.
//
// It is commutative, associative and idempotent, apart from the identities of what is
// unknown and the order of alternatives. There are three exceptions:
//
//   - A slice has the same elements whatever the order of the joins, but not in the same
//     order or as often. A loop over options or middleware needs one order, and takes that of the paths.
//   - A counter that is still zero lends its marks to the stand-in of another number, which
//     may then win the next join. Only the stand-in differs, not the interval or the marks.
//   - Past caps.Alternatives or caps.Weight a set becomes an unknown, and which join gets there first matters.
func (h *Heap) Join(a, b Value, choice Marks) Value {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case Same(a, b):
		return h.joinSame(a, b)
	}
	for _, pair := range [2][2]Value{{a, b}, {b, a}} {
		switch x := pair[0].(type) {
		case Tuple:
			joined := make(Tuple, len(x))
			for i := range x {
				joined[i] = h.Join(x[i], Result(pair[1], i), choice)
			}
			return joined
		case *Number:
			return h.joinNumber(x, pair[1], choice)
		case *Truth:
			return joinTruths(x, TruthOf(pair[1]), choice)
		case *Record:
			return h.joinRecord(x, pair[1], choice)
		case *Slice:
			return h.joinSlice(x, pair[1], choice)
		case Index:
			return x // of one select, in two turns of a loop
		case *Unknown:
			if pair[1] == Zero {
				return h.remarked(x, choice)
			}
		}
	}
	return h.union(a, b, choice)
}

// Blend joins the values of different variables, one of which is meant. That one
// of the others is zero says nothing about it.
func (h *Heap) Blend(a, b Value, choice Marks) Value {
	joined := h.Join(a, b, choice)
	if n, ok := joined.(*Number); ok && n.Marks&MayBeZero != 0 && a != nil && !Same(a, b) {
		return n.With(n.Marks &^ (MayBeZero | ranged))
	}
	return joined
}

// JoinAll returns a value that stands for any of the values, or nil if there are none.
func (h *Heap) JoinAll(values []Value) (joined Value) {
	for _, v := range values {
		joined = h.Join(joined, v, 0)
	}
	return joined
}

func joinTruths(a, b *Truth, choice Marks) *Truth {
	if firm := min(a.Firm, b.Firm); a.Value == b.Value && firm != Open {
		return &Truth{Value: a.Value, Firm: firm, Marks: a.Marks | b.Marks}
	}
	return &Truth{Marks: a.Marks | b.Marks | choice}
}

// joinRecord joins field by field. A list of alternatives that are themselves
// made of alternatives would grow with every branch.
func (h *Heap) joinRecord(a *Record, b Value, choice Marks) Value {
	if hedged, ok := b.(*OneOf); ok {
		b = h.JoinAll(hedged.alternatives())
	}
	second, ok := b.(*Record)
	if !ok {
		second = &Record{Base: b}
	}
	joined := &Record{Base: h.Join(a.Base, second.Base, choice), Type: max(a.Type, second.Type), Made: a.Made, Fields: make([]Field, 0, max(len(a.Fields), len(second.Fields)))}
	if at := second.Made; a.Made.Func == nil || at.Func != nil && at.before(a.Made) {
		joined.Made = at
	}
	for _, f := range a.Fields {
		joined.Fields = append(joined.Fields, Field{f.Name, h.Join(f.Value, h.Project(second, f.Name, "", 0), choice)})
	}
	for _, f := range second.Fields {
		if lookupField(a.Fields, f.Name) == nil {
			joined.Fields = append(joined.Fields, Field{f.Name, h.Join(f.Value, h.Project(a, f.Name, "", 0), choice)})
		}
	}
	h.Steps += len(joined.Fields)
	return joined
}

// joinSlice keeps the elements of both: an option that is appended on some
// path counts as given.
func (h *Heap) joinSlice(a *Slice, b Value, choice Marks) Value {
	all := a.marks | Inherited(b) | choice | Guess
	if s, ok := b.(*Slice); ok && s.array == a.array && s.offset == a.offset && s.length <= a.length {
		return a.Marked(all)
	}
	elements := h.Elements(a)
	known := len(elements)
	var index map[ID][]Value
	for i, v := range h.Elements(b) {
		// Most often the two have a common start.
		if i < known && Same(v, elements[i]) {
			continue
		}
		like := elements[:known]
		if known > searched {
			if index == nil {
				index = byIdentity(like)
			}
			like = index[v.Identity()]
		}
		if !slices.ContainsFunc(like, func(w Value) bool { return Same(v, w) }) {
			elements = append(elements, v)
		}
	}
	if len(elements) == known {
		return a.Marked(all)
	}
	if s, ok := b.(*Slice); ok && len(elements) == s.length {
		return s.Marked(all)
	}
	return h.NewSlice(elements, all)
}

// union returns the set of what a and b can be.
func (h *Heap) union(a, b Value, choice Marks) Value {
	// Most sets turn out to be one unknown, so this one is only a draft. A join may make another meanwhile.
	set := h.draft
	if set == nil {
		set = new(OneOf)
	}
	*set, h.draft = OneOf{marks: choice, values: set.values[:0]}, nil
	defer func() { h.draft = set }()
	var zero, hedged bool
	for _, v := range [2]Value{a, b} {
		members, known := []Value{v}, len(set.values)
		if choice, ok := v.(*OneOf); ok {
			members, set.marks = choice.values, set.marks|choice.marks
		}
		for _, member := range members {
			if isConstant(member) {
				zero, hedged = zero || member == Zero, hedged || member == other
			} else if i := slices.IndexFunc(set.values[:known], func(w Value) bool { return Same(member, w) }); i >= 0 {
				set.values[i] = h.joinSame(set.values[i], member)
			} else {
				set.values = append(set.values, member)
			}
		}
	}
	h.Steps += len(set.values) / 4
	if slices.ContainsFunc(set.values, isCached) && slices.ContainsFunc(set.values, func(v Value) bool { return !isCached(v) }) {
		set.values, hedged = slices.DeleteFunc(set.values, isCached), true
	}
	if top := h.absorb(set); top != nil {
		return top
	}
	// With one unknown or none there is nothing else to carry the choice.
	if len(set.values) == 0 {
		set.marks = 0
	} else if u, ok := set.values[0].(*Unknown); ok && len(set.values) == 1 {
		set.values[0], set.marks = h.remarked(u, set.marks), 0
	}
	// An unknown may be zero already.
	if zero && !slices.ContainsFunc(set.values, isUnknown) {
		set.values = append(set.values, Zero)
	}
	if hedged && !slices.ContainsFunc(set.values, isOpen) {
		set.values = append(set.values, other)
	}
	if len(set.values) == 1 {
		return set.values[0]
	}
	return &OneOf{values: slices.Clone(set.values), marks: set.marks}
}

func isUnknown(v Value) bool {
	_, ok := v.(*Unknown)
	return ok
}

// isCached reports whether v is an object from a cache, which adds nothing to the one that is made on a miss.
func isCached(v Value) bool {
	u, ok := v.(*Unknown)
	return ok && u.Marks&Cached != 0 && (u.Class == ir.Pointer || u.Class == ir.Interface)
}

// isOpen reports whether v is an unknown that leaves every test open, and so needs no hedge.
func isOpen(v Value) bool {
	u, ok := v.(*Unknown)
	return ok && u.Class.Scalar() && u.Class != ir.String
}

// absorb makes one of the unknowns in a set that need not be kept apart. It
// returns an unknown that stands for the whole set, if there is one.
func (h *Heap) absorb(set *OneOf) *Unknown {
	var all Unknown
	count, data := 0, false
	for _, v := range set.values {
		if u, ok := v.(*Unknown); ok {
			count++
			all.ID, all.Marks, all.Class = all.ID+u.ID, all.Marks|u.Marks, max(all.Class, u.Class)
			data = data || u.Class.Scalar() || u.Class == ir.Struct || u.Class == ir.Slice || u.Class == ir.Error
		}
	}
	switch {
	case all.Marks&(Replaced|Crowded) != 0 && count == 1:
		return set.values[slices.IndexFunc(set.values, isUnknown)].(*Unknown)
	case all.Marks&(Replaced|Crowded) != 0:
		return h.Derived(all.Class, all.ID, all.Marks|set.marks)
	case data && count > 1:
		set.values = append(slices.DeleteFunc(set.values, isUnknown), h.Derived(all.Class, all.ID, all.Marks|set.marks))
	}
	if len(set.values) > caps.Alternatives || weightOf(set.values...) > caps.Weight {
		return h.Derived(all.Class, set.Identity(), Inherited(set)|Crowded)
	}
	return nil
}

// weightOf counts the values within values, but not those behind pointers.
func weightOf(values ...Value) (n int32) {
	for _, v := range values {
		switch v := Unbox(v).(type) {
		case *OneOf:
			if v.weight == 0 {
				v.weight = weightOf(v.values...)
			}
			n += v.weight
		case *Record:
			if v.weight == 0 {
				v.weight = weightOf(v.Base)
				for _, f := range v.Fields {
					v.weight = min(v.weight+weightOf(f.Value), caps.Weight+1)
				}
			}
			n += v.weight
		default:
			n++
		}
	}
	return min(n, caps.Weight+1)
}

// searched is how many values are searched one by one, before an index is cheaper.
const searched = 48

func byIdentity(values []Value) map[ID][]Value {
	index := make(map[ID][]Value, len(values))
	for i, v := range values {
		if id := v.Identity(); index[id] == nil {
			index[id] = values[i : i+1 : i+1]
		} else {
			index[id] = append(index[id], v)
		}
	}
	return index
}
