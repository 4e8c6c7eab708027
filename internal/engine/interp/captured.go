package interp

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// MayCall forgets what the closures among some values, or in their fields, assign to, since code that cannot be
// seen has them. What they only read, such as a client, stays known.
func (m *Machine) MayCall(values ...abs.Value) {
	for _, v := range values {
		m.mayCall(v, caps.Wiring)
		if object, ok := v.(*abs.Cell); ok && object.Class == ir.Struct {
			if contents, ok := m.Heap.Load(object).(*abs.Record); ok {
				for _, field := range contents.Fields {
					m.mayCall(field.Value, caps.Wiring)
				}
			}
		}
	}
}

func (m *Machine) mayCall(v abs.Value, depth int) {
	for _, alt := range abs.Alternatives(v) {
		c, uses := m.capturesOf(alt)
		for _, use := range uses {
			switch target := m.captured(c, use.path); {
			case use.in.Op == ir.Store:
				m.Heap.Overwrite(target, use.in.Class)
			case depth > 0:
				m.mayCall(target, depth-1)
			}
		}
	}
}

// capturesOf returns the closure that v is, and what it does with its free variables.
func (m *Machine) capturesOf(v abs.Value) (*abs.Closure, []capturedUse) {
	c, ok := abs.Unbox(v).(*abs.Closure)
	if !ok || c.Native != nil || len(c.Bindings) == 0 {
		return nil, nil
	}
	fn := m.Program.Func(c.Name)
	if fn == nil || fn.FreeVars != len(c.Bindings) {
		return nil, nil
	}
	return c, m.code.of(fn).capturedUses()
}

// A capturedUse is a store to something that a function literal reaches from a free variable, or a
// call that is of it or is given it.
type capturedUse struct {
	in   *ir.Instr
	path *capturedPath
}

// A capturedPath is a free variable, or a load or a field's address after another path.
type capturedPath struct {
	variable int
	step     *ir.Instr
	before   *capturedPath
}

func (code *function) capturedUses() []capturedUse {
	if code.captured != nil {
		return code.captured
	}
	fn, paths := code.fn, map[ir.Reg]*capturedPath{}
	for i := range fn.FreeVars {
		paths[ir.Reg(len(fn.Params)+i)] = &capturedPath{variable: i}
	}
	code.captured = []capturedUse{}
	for in := range fn.Instrs() {
		for i, arg := range in.Args {
			if in.IsCall() && in.In.At(i) == ir.Function && paths[arg] != nil {
				code.captured = append(code.captured, capturedUse{in, paths[arg]})
			}
		}
		if len(in.Args) == 0 || paths[in.Args[0]] == nil {
			continue
		}
		switch path := paths[in.Args[0]]; in.Op {
		case ir.Load, ir.FieldAddr:
			paths[in.Dst] = &capturedPath{step: in, before: path}
		case ir.Store:
			code.captured = append(code.captured, capturedUse{in, path})
		}
	}
	return code.captured
}

func (m *Machine) captured(c *abs.Closure, path *capturedPath) abs.Value {
	if path.step == nil {
		return c.Bindings[path.variable]
	}
	h, in := m.Heap, path.step
	if in.Op == ir.Load {
		return h.Through(m.captured(c, path.before), h.Load)
	}
	return h.Through(m.captured(c, path.before), func(cell *abs.Cell) abs.Value { return cell.Kid(in.Name, in.Key, in.Class) })
}
