package interp

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// assertion runs x.(T). What it learns holds only for the result, as it may fail.
func (m *Machine) assertion(in *ir.Instr, x abs.Value) abs.Value {
	v, ok := m.Assert(x, in.Name, in.Methods, in.Class)
	if u, unseen := v.(*abs.Unknown); unseen && in.Class == ir.Conn && u.Class != ir.Conn {
		u = u.With(u.Marks)
		u.Class, v = ir.Conn, u
	}
	if u, unseen := v.(*abs.Unknown); unseen && in.Flags&ir.Unchecked != 0 && ok.Firm == abs.Open && !in.Class.Scalar() {
		v = u.With(u.Marks | abs.MayBeZero)
	}
	return withOk(in, v, ok)
}

// Assert tests v against the type named typ or, if that is empty, against an
// interface with the given methods.
func (m *Machine) Assert(v abs.Value, typ string, methods []string, class ir.Class) (abs.Value, *abs.Truth) {
	switch v := v.(type) {
	case abs.Constant:
		return abs.Zero, abs.Sure(false)
	case *abs.OneOf:
		var matched abs.Value
		for _, alt := range abs.Alternatives(v) {
			if value, ok := m.Assert(alt, typ, methods, class); !ok.Is(false) {
				matched = m.Heap.Join(matched, value, 0)
			}
		}
		if matched == nil && v.IsHedged() && (class == ir.Pointer || class == ir.Interface || class == ir.Struct) {
			matched = m.Heap.NewUnknown(class, abs.Opaque) // it is none of those that were seen
		} else if matched == nil {
			matched = abs.Zero
		}
		return matched, v.Across(func(alt abs.Value) *abs.Truth { _, ok := m.Assert(alt, typ, methods, class); return ok })
	case *abs.Error:
		return assertError(m.Heap, v, typ, methods, class)
	case *abs.Boxed:
		has := abs.Sure(typ == v.Type)
		if typ == "" {
			has = implements(m.Program, v.Type, methods)
		}
		if has.Is(false) {
			return abs.Zero, has
		} else if typ != "" {
			return v.Value, has
		}
		return v, has
	case *abs.Unknown:
		return v, &abs.Truth{Marks: abs.Inherited(v)}
	}
	// A library made it, so the test is probably for what it is: conn.(*net.TCPConn).
	if typ != "" && !m.observer.Covers(ir.PackageOf(typ)) {
		return abs.Zero, abs.Sure(false)
	}
	return v, &abs.Truth{Value: true, Firm: abs.Expected}
}

func assertError(h *abs.Heap, e *abs.Error, typ string, methods []string, class ir.Class) (abs.Value, *abs.Truth) {
	if v := e.Types[typ]; v != nil {
		return v, abs.Sure(true)
	}
	has := typ == "" && !slices.ContainsFunc(methods, func(method string) bool {
		return method != "Error" && e.Methods[method] == nil && (method != "Unwrap" || len(e.Wraps) == 0)
	})
	switch {
	case has:
		return e, abs.Sure(true)
	case e.Vague:
		return h.NewUnknown(class, e.Marks), &abs.Truth{Marks: e.Marks}
	}
	return abs.Zero, abs.Sure(false)
}

func implements(program *ir.Program, typ string, methods []string) *abs.Truth {
	all := abs.Sure(true)
	for _, method := range methods {
		switch has := HasMethod(program, typ, method); {
		case has.Is(false):
			return has
		case has.Firm != abs.Certain:
			all = has
		}
	}
	return all
}

// HasMethod reports whether the named type has a method.
func HasMethod(program *ir.Program, typ, method string) *abs.Truth {
	for range caps.Chain {
		table := program.Type(strings.TrimPrefix(typ, "*"))
		if table == nil {
			break
		}
		declared, embed := table.Resolve(method)
		switch {
		case declared != nil:
			return abs.Sure(!declared.Pointer || typ[0] == '*')
		case embed == nil || embed.Methods != nil:
			return abs.Sure(embed != nil)
		case embed.Type == ":error":
			return abs.Sure(method == "Error")
		}
		typ = "*" + strings.TrimPrefix(embed.Type, "*")
	}
	if strings.HasPrefix(typ, ":") && typ != ":error" {
		return abs.Sure(false)
	}
	return &abs.Truth{Value: true, Firm: abs.Expected}
}

// isWorthDispatching reports whether a type has summarised methods and is no error.
func (m *Machine) isWorthDispatching(typ string) bool {
	return m.Program.Type(strings.TrimPrefix(typ, "*")) != nil && !HasMethod(m.Program, typ, "Error").Is(true)
}

// isError reports whether v is known to be an error that is not nil.
func isError(program *ir.Program, v abs.Value) bool {
	switch v := v.(type) {
	case *abs.Error:
		return true
	case *abs.Boxed:
		return HasMethod(program, v.Type, "Error").Is(true)
	case *abs.OneOf:
		return v.Across(func(alt abs.Value) *abs.Truth { return abs.Sure(isError(program, alt)) }).Is(true)
	}
	return false
}

// UnknownResults makes up the results of a call that was given args.
func (m *Machine) UnknownResults(out ir.Classes, id abs.ID, marks abs.Marks, args []abs.Value) abs.Value {
	if len(out) == 1 {
		return m.unknownResult(out.At(0), id, marks, args)
	}
	results := make(abs.Tuple, len(out))
	for i := range results {
		results[i] = m.unknownResult(out.At(i), abs.Mix(id, abs.ID(i)), marks, args)
	}
	return results
}

func (m *Machine) unknownResult(class ir.Class, id abs.ID, marks abs.Marks, args []abs.Value) abs.Value {
	if class != ir.Error {
		return m.Heap.Derived(class, id, marks)
	}
	// A function from an error to an error is taken to wrap it.
	for _, arg := range args {
		if isError(m.Program, arg) {
			return &abs.Error{Object: m.Heap.NewObject(), ID: id, Wraps: []abs.Value{arg}, Vague: true, Marks: marks}
		}
	}
	if m.Mode.Rehearsing {
		return abs.Zero
	}
	return m.Heap.Derived(class, id, marks&^abs.Failure)
}
