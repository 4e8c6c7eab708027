package machine

import (
	"maps"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

// A Call is a call of a library function, as its Model sees it. Its methods are
// all that a model can do.
//
// A library's object is a variable with fields. A model may use the real fields,
// which the user's code also reads and writes, or make up its own.
type Call struct {
	Name    string
	Args    []Value // with the receiver first
	In, Out ir.Classes
	m       *Machine
}

// Arg returns argument i, or Zero if there is none.
func (c *Call) Arg(i int) Value {
	if i < 0 || i >= len(c.Args) {
		return Zero
	}
	return c.Args[i]
}

// Last returns the last argument: the slice of a variadic function.
func (c *Call) Last() Value { return c.Arg(len(c.Args) - 1) }

// ArgOf returns the first argument of a class, or nil.
func (c *Call) ArgOf(class ir.Class) Value {
	if i := c.In.Index(class); i >= 0 {
		return c.Arg(i)
	}
	return nil
}

// Return gives the first results of the call. The others are unknown.
func (c *Call) Return(values ...Value) Value {
	results := make(tuple, len(c.Out))
	for i := copy(results, values); i < len(results); i++ {
		results[i] = c.m.unknownResult(c.Out.At(i), c.m.fresh(), inherited(c.Args)|opaque, nil)
	}
	if len(results) == 1 {
		return results[0]
	}
	return results
}

// Answer gives results that come from the network, with err as any error among them.
func (c *Call) Answer(err Value, values ...Value) Value {
	results := make(tuple, len(c.Out))
	for i := copy(results, values); i < len(results); i++ {
		if results[i] = err; c.Out.At(i) != ir.Error {
			results[i] = c.Reply(c.Out.At(i))
		}
	}
	if len(results) == 1 {
		return results[0]
	}
	return results
}

// Reply returns an unknown value that the peer sent. As an error, it is the one
// that an operation may return in a survey.
func (c *Call) Reply(class ir.Class) Value {
	marks := reply | input | opaque
	if class == ir.Error {
		return c.m.unknownResult(class, c.m.fresh(), reply, nil)
	}
	if c.m.reached && c.m.play.cause != nil {
		marks |= failure
	}
	return c.m.newUnknown(class, marks)
}

// Unknown returns a value that cannot be worked out, and may differ each time.
func (c *Call) Unknown(class ir.Class) Value { return c.m.newUnknown(class, opaque) }

// Setting returns an unknown value that stays the same.
func (c *Call) Setting(class ir.Class) Value { return c.m.newUnknown(class, 0) }

// Input returns an unknown value that a client chose.
func (c *Call) Input(class ir.Class) Value { return c.m.newUnknown(class, input) }

// Callers returns an unknown value that the entry's caller supplies.
func (c *Call) Callers(class ir.Class) Value { return c.m.newUnknown(class, callers) }

// Computed returns an unknown value that depends on the operands only.
func (c *Call) Computed(class ir.Class, operands ...Value) Value {
	return c.m.computed(class, c.Name, operands)
}

// New returns a pointer to a new zero value of the named struct type.
func (c *Call) New(typ string) Value {
	cell := c.m.newCell(ir.Struct, typ)
	if c.m.frame != nil {
		cell.made = c.m.frame.here()
	}
	return cell
}

// NewLike returns a new object whose fields start as those of value, which may be unknown.
func (c *Call) NewLike(typ string, value Value) Value {
	object := c.New(typ)
	object.(*Cell).value = value
	return object
}

// Clone returns a new object with the fields of the one that pointer points to.
func (c *Call) Clone(pointer Value) Value {
	clone := c.m.holding(c.Load(pointer))
	clone.class, clone.typ, clone.made = ir.Struct, c.m.cellAt(pointer).typ, c.m.madeAt(c.m.cellAt(pointer))
	return clone
}

// Load returns *pointer.
func (c *Call) Load(pointer Value) Value { return c.m.through(pointer, c.m.load) }

// Store sets *pointer.
func (c *Call) Store(pointer, v Value) { c.m.storeThrough(pointer, v, place{}) }

// Get follows a path of fields from a struct or a pointer to one.
func (c *Call) Get(v Value, fields ...string) Value {
	for _, name := range fields {
		var joined Value
		for _, alt := range alternatives(unbox(v)) {
			switch alt := unbox(alt).(type) {
			case *record, constant:
				joined = c.m.join(joined, c.m.project(alt, name, "", 0), 0)
			default:
				joined = c.m.join(joined, c.m.load(c.m.cellAt(alt).kid(name, "", 0)), 0)
			}
		}
		v = joined
	}
	return v
}

// Set sets a field of the object that pointer points to.
func (c *Call) Set(pointer Value, field string, v Value) {
	var at place
	if c.m.frame != nil {
		at = c.m.frame.here()
	}
	c.m.storeThrough(c.m.through(pointer, func(cell *Cell) Value { return cell.kid(field, "", 0) }), v, at)
}

// Add appends to the list in a field of an object.
func (c *Call) Add(pointer Value, field string, values ...Value) {
	c.Set(pointer, field, c.Slice(append(c.List(pointer, field), values...)...))
}

// List returns the known elements of the list in a field of an object.
func (c *Call) List(object Value, field string) []Value {
	if list, ok := first(c.Get(object, field)).(*slice); ok {
		return c.m.elements(list)
	}
	return nil
}

// Slice returns a slice of the values.
func (c *Call) Slice(values ...Value) Value { return c.m.newSlice(values, 0) }

// Elements returns the elements of a slice. One unknown stands for those of an unknown slice.
func (c *Call) Elements(v Value) []Value { return c.m.elements(v) }

// Batches returns an iterator over parts of a slice that are each of limited size.
func (c *Call) Batches(of Value) Value {
	iterator := c.m.newUnknown(ir.Function, marksOf(of)&spreading)
	iterator.text = batchesText
	return iterator
}

// Entries returns what a map holds under constant string keys, and whether that is all.
func (c *Call) Entries(table Value) (keys []string, values []Value, complete bool) {
	if first(table) == Zero {
		return nil, nil, true
	}
	contents := first(c.m.load(c.m.cellAt(table)))
	r, ok := contents.(*record)
	if !ok {
		return nil, nil, contents == Zero
	}
	complete = r.base == Zero
	for _, f := range r.fields {
		if key, constant := strings.CutPrefix(f.name, "="); constant && f.value != Zero {
			keys, values = append(keys, key), append(values, f.value)
		}
		complete = complete && f.name != anyKey
	}
	return keys, values, complete
}

// EntryField returns the field under which Get and Set find the entry of a map.
func EntryField(key Value) string { return mapKey(key) }

// TypeOf returns the name of the type of an object or interface value, without
// any star. It is empty if that is not known.
func (c *Call) TypeOf(v Value) string {
	typ, _ := typeOf(first(v))
	return strings.TrimPrefix(typ, "*")
}

// BoxedType returns the dynamic type of an interface value, with any star.
func (c *Call) BoxedType(v Value) string {
	typ, _ := typeOf(v)
	return typ
}

// IsUsers reports whether the methods of v have summaries, rather than models.
func (c *Call) IsUsers(v Value) bool { return c.m.program.Type(c.TypeOf(v)) != nil }

// Seen reports whether the making of an object was seen, so that the fields
// that are not set are known to be zero.
func (c *Call) Seen(object Value) bool { return c.m.vagueness(object) == 0 }

// Site returns where an object was made, if that is known.
func (c *Call) Site(object Value) model.Site {
	switch object := first(unbox(first(object))).(type) {
	case *Cell:
		return c.m.madeAt(object).site()
	case *record:
		return object.made.site()
	}
	return model.Site{}
}

// SetSite returns where a field of an object was last set, or else where it was made.
func (c *Call) SetSite(object Value, field string) model.Site { return c.m.setAt(object, field).site() }

func (m *Machine) setAt(object Value, field string) place {
	cell := m.cellAt(object)
	if kid := cell.findKid(field); kid != nil && kid.set.fn != nil {
		return kid.set
	}
	if made := m.madeAt(cell); made.fn != nil {
		return made
	}
	return m.frame.here()
}

// Decode has unknown data fill in what pointer points to. from is its source.
func (c *Call) Decode(pointer, from Value) {
	c.m.unsettle(pointer, marksOf(from)&(reply|input|failure), 0)
}

// Func returns a function value that runs a model.
func (c *Call) Func(model Model) Value {
	return &closure{name: c.Name, native: model, id: c.m.fresh()}
}

// IsFunc reports whether v is a function whose code is known.
func (c *Call) IsFunc(v Value) bool {
	_, ok := first(unbox(first(v))).(*closure)
	return ok
}

// IsUnknown reports whether nothing is known about v.
func (c *Call) IsUnknown(v Value) bool {
	_, ok := first(unbox(first(v))).(*unknown)
	return ok
}

// IsClass reports whether v is an unknown value of a class.
func IsClass(v Value, class ir.Class) bool { return isClass(v, class) }

// Box returns an interface value that holds v, which has the named type.
func Box(typ string, v Value) Value { return &boxed{typ: typ, value: v} }

// FuncName returns the name of the function that a function value refers to, or "".
func (c *Call) FuncName(function Value) string {
	if f, ok := first(unbox(function)).(*closure); ok {
		return f.name
	}
	return ""
}

// Apply calls a function value. The signature gives the classes of the
// arguments and results, such as "c:e" for func(context.Context) error.
func (c *Call) Apply(function Value, sig string, args ...Value) Value {
	if c.m.dead {
		return Zero
	}
	return c.m.apply(function, "", args, parseSignature(sig))
}

// Invoke calls an interface method, such as "net/http:Handler.ServeHTTP". The
// receiver is the first argument, and the first class of the signature.
func (c *Call) Invoke(method, sig string, args ...Value) Value {
	if c.m.dead || c.m.nested >= maxNestedModels {
		return c.m.unknownResults(parseSignature(sig).out, c.m.fresh(), opaque, nil)
	}
	c.m.nested++
	defer func() { c.m.nested-- }()
	return c.m.invoke(method, args, parseSignature(sig), 0)
}

// maxNestedModels stops a router that is mounted in itself, and the like.
const maxNestedModels = 60

func parseSignature(sig string) signature {
	in, out, _ := strings.Cut(sig, ":")
	return signature{in: ir.Classes(in), out: ir.Classes(out)}
}

// Each runs f for each thing that v can be, and joins the results.
func (c *Call) Each(v Value, f func(Value) Value) Value {
	return c.m.each(alternatives(v), func(v Value) Value {
		if result := f(v); result != nil {
			return result
		}
		return Zero
	})
}

// Current returns what a pointer can be, less an object that stands for those of
// other calls when this call has made its own at the same place. Both come from a
// cache, and only the second shows the settings that go with this call's key.
func (c *Call) Current(pointer Value) Value {
	objects := alternatives(pointer)
	return c.OneOf(slices.DeleteFunc(slices.Clone(objects), func(v Value) bool {
		standIn, ok := v.(*Cell)
		return ok && standIn.shared && slices.ContainsFunc(objects, func(w Value) bool {
			own, ok := w.(*Cell)
			return ok && !own.shared && own.made == standIn.made
		})
	}))
}

// If runs then or otherwise, or both if the condition is not known, and joins the results.
func (c *Call) If(condition Value, then, otherwise func() Value) Value {
	m := c.m
	if m.dead {
		return Zero
	}
	ifTrue, ifFalse := m.split(m.truthOf(condition))
	var end *arrival
	for i, a := range []*arrival{ifTrue, ifFalse} {
		if m.resume(a); !m.dead {
			if result := []func() Value{then, otherwise}[i](); !m.dead {
				end = m.merge(end, m.depart(result))
			}
		}
	}
	if m.resume(end); end == nil {
		return Zero
	}
	return end.values[0]
}

// Exit ends the program.
func (c *Call) Exit() { c.m.die() }

// Libraries returns the catalogued packages that are imported, directly or not.
func (c *Call) Libraries() []ir.Library { return c.m.program.Libraries() }

// NewWith is like New, with some fields set.
func (c *Call) NewWith(typ string, fields map[string]Value) Value {
	object := c.New(typ).(*Cell)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		object.kid(name, "", 0).value = fields[name]
	}
	return object
}

// Concrete returns the value inside an interface value.
func (c *Call) Concrete(v Value) Value { return unbox(first(v)) }

// Global returns the value of a package variable that holds a pointer or an interface.
func (c *Call) Global(name string) Value { return c.m.load(c.m.global(name, ir.Pointer)) }

// Classed returns v, which is now known to be of a class.
func (c *Call) Classed(v Value, class ir.Class) Value { return c.m.classed(v, class) }

// Remember returns what compute gave for the key before, in this package. As with
// context keys, each use has a key type of its own.
func Remember[T any](c *Call, key any, compute func() T) T {
	v, ok := c.m.remembered[key].(T)
	if !ok {
		v = compute()
		c.m.remembered[key] = v
	}
	return v
}
