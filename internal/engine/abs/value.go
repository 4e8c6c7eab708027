// Package abs is the abstract domain: what is known about a Go value, the join of
// two such, and a heap that can be switched between paths.
//
// Values are immutable, apart from what an unknown learns about its own class
// and parts. All that changes on a path lives in the cells of the Heap.
package abs

import (
	"cmp"

	"github.com/cespare/xxhash/v2"

	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Value is what is known about a Go value.
type Value interface {
	// Identity is the same for two values that are known to be the same.
	Identity() ID
}

// An ID identifies a value or a position.
type ID = uint64

// Hash returns the identity of a string.
func Hash(s string) ID { return xxhash.Sum64String(s) }

// Mix returns the identity of a pair.
func Mix(a, b ID) ID {
	x := (a ^ b*0x9e3779b97f4a7c15) * 0xbf58476d1ce4e5b9
	return x ^ x>>29 + a
}

// Bits returns the identity of some booleans.
func Bits(flags ...bool) (id ID) {
	for _, flag := range flags {
		if id <<= 1; flag {
			id |= 1
		}
	}
	return id
}

// A Serial orders the events of a run.
type Serial = uint64

// An Object is the part of a value that makes it one of a kind.
type Object struct {
	Born Serial
	era  era
	slot int32 // its place in the last set that it was put in
}

// A Constant is a value that needs no more description.
type Constant uint8

// Identity implements Value.
func (c Constant) Identity() ID { return ID(c) }

var (
	// Zero is the zero value of any type.
	Zero Value = Constant(0)
	// other stands, among alternatives, for what an error path or unseen code may
	// have left. It only keeps a comparison from being certain.
	other Value = Constant(1)
)

// Text is a known string.
type Text string

// Identity implements Value.
func (t Text) Identity() ID { return Hash(string(t)) }

// An Unknown is a value that cannot be worked out. It still has an identity, and
// its parts have theirs.
type Unknown struct {
	Object
	ID    ID
	Marks Marks
	Class ir.Class
	Whole bool   // Text holds every word that a test could look for
	Exact bool   // Text is the whole string
	Text  string // the constant parts of a string

	lengthOf *Unknown
	spelling *Spelling
	// Its parts and what it points to are made when they are first asked for.
	parts  []*Unknown
	target *Cell
	of     *Unknown // set in a part
	name   ID       // of a part
}

// Identity implements Value.
func (u *Unknown) Identity() ID { return u.ID }

// With returns an unknown that is the same value, under other marks.
func (u *Unknown) With(marks Marks) *Unknown {
	return &Unknown{Object: u.Object, ID: u.ID, Marks: marks, Class: u.Class, Whole: u.Whole, Exact: u.Exact, Text: u.Text, lengthOf: u.lengthOf}
}

func (u *Unknown) part(name ID) *Unknown {
	for _, part := range u.parts {
		if part.name == name {
			return part
		}
	}
	part := &Unknown{Object: u.Object, ID: Mix(u.ID, name), Marks: u.Marks &^ Replaced, of: u, name: name}
	u.parts = append(u.parts, part)
	return part
}

// A Field is a named part of a Record.
type Field struct {
	Name  string
	Value Value
}

func lookupField(fields []Field, name string) Value {
	for _, f := range fields {
		if f.Name == name {
			return f.Value
		}
	}
	return nil
}

// A Record is a struct or array value: Base, with some fields replaced.
type Record struct {
	Base   Value
	Fields []Field
	Type   string
	Made   Place
	// These are set once they have been asked for.
	id, stamp ID
	weight    int32
}

// Identity implements Value.
func (r *Record) Identity() ID {
	if r.id == 0 {
		r.id = r.Base.Identity()
		for _, f := range r.Fields {
			r.id += Mix(Hash(f.Name), f.Value.Identity())
		}
	}
	return r.id
}

// A Slice is a window on the elements of an array.
type Slice struct {
	array          *Cell
	offset, length int
	marks          Marks
}

// Identity implements Value.
func (s *Slice) Identity() ID { return Mix(s.array.id, ID(s.offset<<16|s.length)) }

// Marked returns the same slice with more marks.
func (s *Slice) Marked(marks Marks) *Slice {
	return &Slice{s.array, s.offset, s.length, s.marks | marks}
}

// A Boxed is an interface value.
type Boxed struct {
	Type    string
	Value   Value
	Marks   Marks
	Methods []string // if Value points to an interface, that interface's; if it is a function, its ir.Slots
}

// Identity implements Value.
func (b *Boxed) Identity() ID { return b.Value.Identity() + 1 }

// Box returns an interface value that holds v, which has the named type.
func Box(typ string, v Value) Value { return &Boxed{Type: typ, Value: v} }

// Unbox returns the concrete value in an interface.
func Unbox(v Value) Value {
	if b, ok := v.(*Boxed); ok {
		return b.Value
	}
	return v
}

// A Closure is a function value.
type Closure struct {
	Object
	ID       ID
	Name     string
	Bindings []Value
	Receiver Value // of a method value
	Dynamic  bool  // the receiver is an interface
	Yield    bool  // the body of a range over a function
	// Native is the model of a function that a library made. Unless it has Bindings,
	// what it refers to cannot be seen.
	Native any
	// When a survey last saw it called, and handed to code that cannot be seen.
	Called, Handed Serial
}

// Identity implements Value.
func (c *Closure) Identity() ID { return c.ID }

// A Tuple is the results of a call.
type Tuple []Value

// Identity implements Value.
func (t Tuple) Identity() (id ID) {
	for _, v := range t {
		id = Mix(id, v.Identity())
	}
	return id
}

// Results groups the results of a call.
func Results(values ...Value) Value { return Tuple(values) }

// Result returns result i of a call that has several.
func Result(v Value, i int) Value {
	if t, ok := v.(Tuple); ok {
		return t[min(i, len(t)-1)]
	}
	return v
}

// An Error is an error that a library makes.
type Error struct {
	Wraps []Value
	// Text holds the words that a test of its message could look for. It is empty
	// if they are not known.
	Text string
	// Tag is a library's mark on the error, such as "permanent", with its Detail.
	Tag    string
	Detail Value
	// Types are the concrete types that it can be asserted to, with the result.
	Types map[string]Value
	// Methods are the results of its methods other than Error and Unwrap.
	Methods map[string]Value

	Object
	ID    ID
	Marks Marks
	Vague bool // code that cannot be seen made it, so it may be anything more
}

// Identity implements Value.
func (e *Error) Identity() ID { return e.ID }

// Sentinel returns the value of a library's error variable, such as "io:EOF".
func Sentinel(name string) Value { return &Error{Object: Eternal(), ID: Hash(name)} }

// A Place is a site in compact form.
type Place struct {
	Func *ir.Func
	At   ir.Pos
}

// Site returns the site of p, which is not valid if p is the zero Place.
func (p Place) Site() trace.Site {
	if p.Func == nil {
		return trace.Site{}
	}
	return p.Func.SiteAt(p.At)
}

// Own reports whether p is in the user's code.
func (p Place) Own() bool { return p.Func != nil && p.Func.Site.Own }

// before orders places, which are not zero. Lines count only within a file, as they may be renumbered.
func (p Place) before(q Place) bool {
	a, b := &p.Func.Site, &q.Func.Site
	return cmp.Or(cmp.Compare(a.Pkg, b.Pkg), cmp.Compare(a.File, b.File), cmp.Compare(p.At.Line, q.At.Line), cmp.Compare(p.At.Col, q.At.Col),
		cmp.Compare(p.Func.Name, q.Func.Name)) < 0
}

// ID identifies p.
func (p Place) ID() ID {
	if p.Func == nil {
		return 0
	}
	return Mix(Hash(p.Func.Name), ID(p.At.Line)<<20|ID(p.At.Col))
}
