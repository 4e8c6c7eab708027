package machine

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/ir"
)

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

	id    id
	marks marks
	vague bool // code that cannot be seen made it, so it may be anything more
}

func (e *Error) identity() id { return e.id }

// Sentinel returns the value of a library's error variable, such as "io:EOF".
func Sentinel(name string) Value { return &Error{id: hash(name)} }

// isError reports whether v is known to be an error that is not nil.
func (m *Machine) isError(v Value) bool {
	switch v := v.(type) {
	case *Error:
		return true
	case *boxed:
		has := m.hasMethod(v.typ, "Error", 0)
		return has.value && has.firm == certain
	case *oneOf:
		return !slices.ContainsFunc(v.values, func(alt Value) bool { return !m.isError(alt) })
	}
	return false
}

func (m *Machine) invokeError(e *Error, method string, sig signature) Value {
	switch {
	case e.Methods[method] != nil:
		return e.Methods[method]
	case method == "Unwrap" && len(e.Wraps) == 1:
		return e.Wraps[0]
	case method == "Error":
		message := m.derived(ir.String, e.id, e.marks)
		message.text, message.whole = e.Text, e.Text != ""
		return message
	}
	return m.unknownResults(sig.out, mix(e.id, hash(method)), e.marks, nil)
}

func (m *Machine) assertError(e *Error, typ string, methods []string, class ir.Class) (Value, *truth) {
	if v := e.Types[typ]; v != nil {
		return v, True.(*truth)
	}
	has := typ == "" && !slices.ContainsFunc(methods, func(method string) bool {
		return method != "Error" && e.Methods[method] == nil && (method != "Unwrap" || len(e.Wraps) == 0)
	})
	switch {
	case has:
		return e, True.(*truth)
	case e.vague:
		return m.newUnknown(class, e.marks), &truth{marks: e.marks}
	}
	return Zero, False.(*truth)
}

// maxWrapping bounds the chain of wrapped errors.
const maxWrapping = 12

// inChain reports whether match holds for err or for an error that it wraps.
func (m *Machine) inChain(err Value, depth int, match func(Value) *truth) *truth {
	switch e := err.(type) {
	case constant:
		return False.(*truth)
	case *oneOf:
		return m.across(e, func(alt Value) *truth { return m.inChain(alt, depth, match) })
	}
	answer := match(err)
	for _, inner := range m.wrapped(err, depth) {
		if answer.firm == certain && answer.value {
			break
		}
		answer = either(answer, m.inChain(inner, depth+1, match))
	}
	return answer
}

func (m *Machine) wrapped(err Value, depth int) []Value {
	switch e := err.(type) {
	case *Error:
		return e.Wraps
	case *boxed:
		if has := m.hasMethod(e.typ, "Unwrap", 0); has.value && depth < maxWrapping {
			inner := m.invoke(":interface.Unwrap", []Value{e}, signature{in: "e", out: "e"}, 0)
			if _, several := inner.(*slice); several {
				return m.elements(inner)
			}
			return []Value{inner}
		}
	}
	return nil
}

// either returns a || b.
func either(a, b *truth) *truth {
	switch {
	case a.firm == certain && a.value, b.firm == certain && !b.value:
		return a
	case b.firm == certain, a.firm == certain:
		return b
	case a.firm != open && b.firm != open:
		return &truth{value: a.value || b.value, firm: min(a.firm, b.firm)}
	}
	return &truth{marks: a.marks | b.marks}
}

// NewError completes e and returns it.
func (c *Call) NewError(e Error) Value {
	e.id, e.marks = c.m.fresh(), inherited(c.Args)|inherited(e.Wraps)
	if c.m.reached {
		e.marks |= failure
	}
	return &e
}

// Is is errors.Is.
func (c *Call) Is(err, target Value) Value {
	m := c.m
	return m.inChain(err, 0, func(link Value) *truth {
		equal := m.equal(link, target)
		if b, ok := link.(*boxed); ok && m.program.Func(strings.TrimPrefix(b.typ, "*")+".Is") != nil {
			return either(equal, m.truthOf(m.invoke(":interface.Is", []Value{b, target}, signature{in: "ee", out: "b"}, 0)))
		}
		return equal
	})
}

// As finds the first error in the chain of err that has the named type or, if
// typ is empty, the methods.
func (c *Call) As(err Value, typ string, methods []string) (found, ok Value) {
	ok = c.m.inChain(err, 0, func(link Value) *truth {
		v, ok := c.m.assert(link, typ, methods, ir.Other)
		if _, unseen := link.(*unknown); unseen && ok.marks&failure == 0 {
			ok = &truth{firm: likely} // an unknown error is likely to be nil
		}
		if ok.value || ok.firm != certain {
			found = c.m.join(found, v, 0)
		}
		return ok
	})
	if found == nil {
		found = Zero
	}
	return found, ok
}

// AsTarget is errors.As.
func (c *Call) AsTarget(err, target Value) Value {
	pointer, ok := target.(*boxed)
	if !ok {
		return &truth{marks: marksOf(err) & spreading}
	}
	typ := strings.TrimPrefix(pointer.typ, "*")
	if len(pointer.methods) > 0 {
		typ = ""
	}
	found, has := c.As(err, typ, pointer.methods)
	if found != Zero {
		c.Store(target, found)
	}
	return has
}

// Tagged reports whether the chain of err has an error with the tag, and returns
// that error's detail.
func (c *Call) Tagged(err Value, tag string) (detail, ok Value) {
	detail = Zero
	ok = c.m.inChain(err, 0, func(link Value) *truth {
		e, isError := link.(*Error)
		if isError && e.Tag == tag {
			if e.Detail != nil {
				detail = e.Detail
			}
			return True.(*truth)
		}
		if marks := marksOf(link); !isError && isClass(link, ir.Error) && marks&failure != 0 {
			return &truth{marks: marks}
		}
		return False.(*truth)
	})
	return detail, ok
}

// ErrorText returns the words in the message of an error, or "" if they are not known.
func (c *Call) ErrorText(err Value) string {
	if e, ok := err.(*Error); ok {
		return e.Text
	}
	return ""
}
