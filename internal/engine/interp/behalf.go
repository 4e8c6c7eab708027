package interp

import (
	"github.com/resilint/resilint/internal/engine/abs"
)

// A client that a library makes or lends cannot be edited where it is made. This
// file keeps the line of the user's that can. See abs.Cell.For.

// LastOwn returns the innermost call of the user's that is under way.
func (f *Frame) LastOwn() abs.Place {
	for f != nil && !f.Own() {
		f = f.Caller
	}
	if f == nil || f.At == nil {
		return abs.Place{}
	}
	return f.Here()
}

// OnBehalfOf returns the user's call that a third party's frame works for. It is
// the zero Place for a frame of the user's own.
func (f *Frame) OnBehalfOf() abs.Place {
	if f == nil || f.Own() {
		return abs.Place{}
	}
	return f.LastOwn()
}

// borrow returns v, which f has just loaded from address. A library's default client
// that nothing changes is copied, so that those who mention it can be told apart.
func (m *Machine) borrow(f *Frame, address, v abs.Value) abs.Value {
	// *http.DefaultClient is a client of the user's own, wherever it is passed.
	if copied, ok := v.(*abs.Record); ok && copied.Made.Func == nil {
		if borrowed, ok := address.(*abs.Cell); ok && borrowed.Made.Func == nil && borrowed.For.Func == f.Func {
			return &abs.Record{Base: copied.Base, Fields: copied.Fields, Type: copied.Type, Made: borrowed.For}
		}
	}
	lent, ok := v.(*abs.Cell)
	if !ok || !lent.Lent {
		return v
	}
	if variable, ok := address.(*abs.Cell); !ok || m.Program.Writers(variable.Key) != nil {
		return v
	}
	contents := m.Heap.Load(lent)
	borrowed := m.Heap.NewCell(lent.Class, lent.Type)
	borrowed.For = f.LastOwn()
	m.Heap.Write(borrowed, contents)
	return borrowed
}
