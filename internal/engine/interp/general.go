package interp

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A costly function whose inputs keep differing is run for all its further callers
// at once: with their contexts, clients and functions, and with all else unknown.
// That bounds the runs of each function, and so the cost of a package, with no gap.

// isCostly reports whether a function has been run for enough callers.
func (m *Machine) isCostly(code *function) bool {
	runs, steps := caps.Runs, caps.Particular
	if m.Heap.Steps > caps.Large {
		runs, steps = 1, steps/10
	}
	return code.runs >= runs && code.spent > max(steps, code.runs*caps.Memo) && !m.Mode.Rehearsing && !m.Mode.Probing && !m.memo.off
}

// runGeneral replays or records the run that stands for the calls like this one.
func (m *Machine) runGeneral(code *function, args []abs.Value, c *abs.Closure) (result abs.Value) {
	fn, h := code.fn, m.Heap
	if code.general == nil {
		code.general = &table{runs: map[abs.ID][]*run{}, general: true}
	}
	wide := m.generalArguments(fn, args)
	outer, loose, conditions := m.General, h.Numbers.Loose, m.Conditions
	m.General, h.Numbers.Loose, m.Picked, m.Decided = h.Tick(), 0, false, Decisions{}
	l := lookup{table: code.general, args: wide, closure: c}
	if result = m.memo.replay(&l); result == nil {
		m.Fuel.Own(allowanceOf(fn), func() {
			h.Unsoiled(func() { result = m.memo.record(&l, fn) })
		})
	}
	m.memo.release(&l)
	if m.Ended {
		conditions.EndContext()
	}
	m.General, h.Numbers.Loose, m.Conditions = outer, loose, conditions
	// What it stores through a pointer has gone to the stand-in.
	for i, arg := range args {
		if wide[i] != arg && !m.Dead && (i > 0 || !fn.Method) && m.isDestination(arg) {
			h.Forget(arg, 0)
		}
	}
	return result
}

// isDestination reports whether a callee may be given arg to fill it in: it is a pointer, or data behind an interface.
func (m *Machine) isDestination(arg abs.Value) bool {
	cell, ok := abs.Unbox(arg).(*abs.Cell)
	return ok && (arg == cell || !m.stores.IsLibrarys(cell.Type) && (!m.isWorthDispatching(cell.Type) || !m.IsWired(cell)))
}

func (m *Machine) generalArguments(fn *ir.Func, args []abs.Value) []abs.Value {
	wide := make([]abs.Value, len(args))
	for i, arg := range args {
		if wide[i] = m.generalise(arg, fn.Params.At(i)); wide[i] != arg {
			m.observer.Keeps(nil, arg, 0)
		}
	}
	return wide
}

func allowanceOf(fn *ir.Func) int {
	if fn.Site.Own {
		return caps.Entry
	}
	return caps.Foreign
}

// generalise returns a value that has only the wiring of v.
func (m *Machine) generalise(v abs.Value, class ir.Class) abs.Value {
	switch class {
	case ir.Duration, ir.Function, ir.Handler, ir.Request, ir.Response, ir.RPCOptions:
		return v
	case ir.Context, ir.String:
		if kept := m.observer.Generalise(v, class); kept != nil {
			return kept
		} else if blurred := m.Heap.Blur(v); blurred != nil {
			return blurred
		}
	case ir.Slice, ir.Interface:
		if v == abs.Zero {
			return v // no options, or no plug-in
		}
	case ir.Bool:
		if t := abs.TruthOf(v); t.Firm == abs.Certain {
			return abs.Bool(t.Value)
		}
	}
	if wired := m.wiring(v, caps.Wiring); wired != nil && class != ir.Error {
		return wired
	} else if class.Collection() {
		return m.Heap.NewUnknown(class, abs.MarksOf(v)&abs.Input)
	} else if abs.IsUnknown(v) && !class.Scalar() {
		return m.Heap.NewUnknown(class, abs.MarksOf(v)&abs.Callers) // its clients are still the caller's
	}
	return m.Heap.NewUnknown(class, 0)
}

// IsWired reports whether v holds a client, a function, a context or a duration.
func (m *Machine) IsWired(v abs.Value) bool { return m.wiring(v, caps.Wiring) != nil }

// wiring returns a copy of v with only the clients, functions, contexts and durations
// that lie within some pointers of it. It is nil if there are none.
func (m *Machine) wiring(v abs.Value, pointers int) abs.Value {
	h := m.Heap
	switch h.Steps++; v := v.(type) {
	case *abs.Closure:
		return v
	case *abs.Unknown:
		if v.Class == ir.Context {
			return v
		}
		// A client that a caller supplies is still the caller's.
		if v.Marks&abs.Callers != 0 && pointers < caps.Wiring && (v.Class == ir.Pointer || v.Class == ir.Interface) {
			return h.NewUnknown(v.Class, abs.Callers)
		}
	case *abs.Number:
		if v.Marks&(abs.Span|abs.Clock) == abs.Span {
			return v
		}
	case *abs.Cell:
		if v.Shared || v.Class == ir.Chan || v.Type != "" && m.stores.IsLibrarys(v.Type) {
			return v
		} else if pointers == 0 || v.Class != ir.Struct {
			return nil
		}
		if contents := m.wiring(h.Load(v), pointers-1); contents != nil {
			standIn := h.NewCell(v.Class, v.Type)
			standIn.Made = v.Made
			h.Write(standIn, contents)
			return standIn
		}
	case *abs.Record:
		return m.recordWiring(v, pointers)
	case *abs.Boxed:
		if m.isWorthDispatching(v.Type) || m.stores.IsLibrarys(v.Type) {
			return abs.Box(v.Type, cmp.Or(m.wiring(v.Value, pointers), abs.Value(h.NewUnknown(ir.Other, 0))))
		} else if c, ok := v.Value.(*abs.Closure); ok {
			return abs.Box(v.Type, c)
		}
	case *abs.Slice:
		return m.listWiring(v, pointers)
	case *abs.OneOf:
		var joined, unknown abs.Value
		for _, alt := range abs.Alternatives(v) {
			if joined = h.Join(joined, m.wiring(alt, pointers), 0); abs.IsUnknown(alt) {
				unknown = h.NewUnknown(ir.Other, abs.MarksOf(alt)&abs.Callers)
			}
		}
		if joined != nil {
			joined = h.Join(joined, unknown, 0)
			return abs.Hedge(joined)
		}
	case abs.Composite:
		return m.observer.Generalise(v, ir.Other)
	}
	return nil
}

// listWiring is wiring for a list of options, or of the stages of a pipeline.
func (m *Machine) listWiring(list *abs.Slice, pointers int) abs.Value {
	elements := m.Heap.Elements(list)
	if slices.ContainsFunc(elements, func(option abs.Value) bool { return abs.FuncOf(option) != nil }) {
		return list
	}
	var stages []abs.Value
	for _, element := range elements {
		if stage, ok := abs.Chief(element).(*abs.Boxed); ok && m.isWorthDispatching(stage.Type) {
			stages = append(stages, m.wiring(element, pointers))
		}
	}
	if stages == nil {
		return nil
	}
	return m.Heap.NewSlice(stages, abs.MarksOf(list)&abs.Input|abs.Guess)
}

// recordWiring is wiring for a struct. A function or an object that is nil stays so.
func (m *Machine) recordWiring(r *abs.Record, pointers int) abs.Value {
	if r.Type != "" && m.stores.IsLibrarys(r.Type) {
		return r // a client that is held by value, and may have no settings at all
	}
	wired := &abs.Record{Base: m.Heap.NewUnknown(ir.Struct, 0), Type: r.Type, Made: r.Made}
	var unset []abs.Field
	for _, f := range r.Fields {
		if v := m.wiring(f.Value, pointers); v != nil {
			wired.Fields = append(wired.Fields, abs.Field{Name: f.Name, Value: v})
		} else if _, constant := f.Value.(abs.Text); f.Value == abs.Zero || constant && m.InThirdParty() && !token.IsExported(f.Name) {
			// A library's own constant may say what kind of request to make.
			unset = append(unset, f)
		} else if text, _ := abs.TextOf(f.Value); text == "" || strings.Contains(text, "://") {
			// It may be the address of a client.
			if blurred := m.Heap.Blur(f.Value); blurred != nil {
				unset = append(unset, abs.Field{Name: f.Name, Value: blurred})
			}
		}
	}
	if wired.Fields == nil {
		return nil
	}
	wired.Fields = append(wired.Fields, unset...)
	return wired
}

// Cost returns the steps that a survey of a function takes, on average.
func (m *Machine) Cost(fn *ir.Func) int {
	code := m.code.of(fn)
	return code.spent / max(code.runs, 1)
}
