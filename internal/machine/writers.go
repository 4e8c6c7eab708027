package machine

import (
	"go/token"
	"strings"

	"github.com/resilint/resilint/internal/ir"
)

// A probe is one run of a function, apart from any entry, to see what it stores
// in variables and unexported fields.
type probe struct {
	born  serial
	cells []*Cell
	// stored holds the last value of each cell.
	stored map[*Cell]Value
	last   *arrival // the best of the paths that never returned
}

// note records a store to c.
func (p *probe) note(c *Cell, v Value) {
	for part := c; part != nil; part = part.parent {
		if part.key == "" {
			continue
		}
		if _, ok := p.stored[part]; !ok {
			p.cells = append(p.cells, part)
			p.stored[part] = nil
		}
		if part == c {
			p.stored[part] = v
		}
	}
}

func (m *Machine) global(name string, class ir.Class) *Cell {
	c := m.globals[name]
	if c == nil {
		c = &Cell{id: hash(name), key: name, class: class}
		if w := m.program.Writers(name); w != nil && w.Site.IsValid() {
			c.made = place{fn: &ir.Func{Site: w.Site}}
		}
		m.globals[name] = c
	}
	return c
}

// stored returns what a package variable, or a field of an object whose making
// was not seen, can hold: whatever the package's functions store there.
func (m *Machine) stored(key string, class ir.Class, global bool) Value {
	if v, ok := m.values[key]; ok {
		return v
	}
	unseen := &unknown{id: hash(key), class: class, marks: callers}
	w := m.program.Writers(key)
	exported := token.IsExported(ir.BaseName(key))
	switch model := m.library.Global(key); {
	case global && model != nil && (w == nil || w.Stores == nil):
		m.apart(func() { m.values[key] = model(&Call{m: m, Name: key}) })
	case global && w == nil && class == ir.Error:
		m.values[key] = Sentinel(key)
		return m.values[key]
	case w == nil || global && exported && ir.PackageOf(key) == m.pkg && !m.main && (class == ir.Pointer || class == ir.Interface || class == ir.Function):
		// An importer may replace it, so the importer decides.
		m.values[key] = unseen
		return unseen
	default:
		// A writer may read what it is about to write.
		if m.values[key] = unseen; global && class == ir.Struct {
			m.values[key] = Zero
		}
		m.values[key] = m.unite(w, unseen, global, exported)
	}
	if w != nil {
		for _, name := range w.Tweaks {
			m.runWriter(name)
		}
	}
	return m.values[key]
}

// unite joins the values that the writers store.
func (m *Machine) unite(w *ir.Writers, unseen *unknown, global, exported bool) Value {
	var made, changed Value // stored while making the object, and afterwards
	for _, name := range w.Stores {
		p, found := m.runWriter(name), false
		initial := global && (strings.HasSuffix(name, "$init") || strings.Contains(name, ":init#"))
		for _, c := range p.cells {
			if v := p.stored[c]; c.key == w.Key && v != nil {
				found = true
				switch {
				case initial:
					made = v
				case c.shared && c.born > p.born:
					made = m.blend(made, v, 0)
				case v != Zero:
					changed = m.blend(changed, v, 0)
				}
			}
		}
		if !found {
			changed = m.join(changed, unseen, 0)
		}
	}
	class := unseen.class
	switch {
	case class == ir.Struct:
		if made == nil {
			made = changed
		}
		if made == nil {
			made = Zero
		}
		if changed != nil || w.Escapes || exported && !w.Site.IsValid() {
			return m.unsettled(first(made), class, 0, maxEmbedding)
		}
		return made
	case made == nil && changed == nil:
		if exported || !class.Scalar() {
			return unseen
		}
		return Zero
	case class == ir.Duration:
		if made == nil || made == Zero {
			return m.unsettled(changed, class, 0, 0)
		}
		if changed != nil {
			return m.unsettled(made, class, 0, 0)
		}
	case class.Scalar() && (changed != nil || exported && !m.main):
		// It is state, or a setting. Its first value only stands in for it.
		if n, ok := made.(*number); ok && !isZero(n) {
			return m.join(n, unseen, 0)
		}
		return unseen
	case class == ir.Error && changed == nil:
		return made
	}
	return hedge(m.join(made, changed, 0))
}

// runWriter runs a function with unknown arguments to see what it stores.
func (m *Machine) runWriter(name string) *probe {
	if p := m.writers[name]; p != nil {
		return p
	}
	m.writers[name] = &probe{} // for a writer that depends on itself
	fn := m.program.Func(name)
	if fn == nil || len(fn.Blocks) == 0 {
		return m.writers[name]
	}
	p := m.apart(func() {
		m.run(m.newFrame(fn, m.parameters(fn, callers), m.unknownClosure(fn)))
	})
	m.writers[name] = p
	return p
}

// apart runs f on a heap of its own. The objects that it makes stay as it leaves them.
func (m *Machine) apart(f func()) *probe {
	outer := *m
	outer.heap = m.forkHeap()
	m.switchHeap(m.pristine)
	p := &probe{born: m.serial, stored: map[*Cell]Value{}}
	m.state, m.probe, m.play, m.frame, m.scope, m.loose = state{}, p, nil, nil, nil, 0
	m.root, m.foreign, m.withheld = newRoot(m.steps), nil, 0
	m.enter(&scope{kind: entryScope})
	m.withSteps(writerSteps, f)
	if m.dead && p.last != nil {
		m.resume(p.last)
	}
	for _, c := range p.cells {
		if c.written() {
			p.stored[c] = m.load(c)
		}
	}
	var kept []change
	for _, c := range changes(m.pristine, m.heap, m.pristine) {
		if c.cell.shared {
			c.a = c.cell.value
			kept = append(kept, c)
		}
	}
	m.switchHeap(m.pristine)
	for _, c := range kept {
		c.cell.value = c.a
	}
	m.switchHeap(outer.heap)
	m.forkHeap()
	m.state, m.probe, m.play, m.frame, m.scope, m.loose, m.root = outer.state, outer.probe, outer.play, outer.frame, outer.scope, outer.loose, outer.root
	m.foreign, m.withheld = outer.foreign, outer.withheld
	return p
}

// parameters makes up the arguments of a function whose caller is not seen.
func (m *Machine) parameters(fn *ir.Func, from marks) []Value {
	args := make([]Value, len(fn.Params))
	for i := range args {
		marks := from | input
		if i == 0 && fn.Method || m.probe != nil {
			marks = from | callers // a service's own settings are not its input
		}
		arg := m.newUnknown(fn.Params.At(i), marks)
		if args[i] = arg; arg.class == ir.Context && !fn.Params.Has(ir.Request) {
			if arg.marks |= given; m.probe != nil {
				arg.born = 0 // what a writer stores is older than any entry
			}
		}
	}
	return args
}

// unknownClosure makes up the free variables of a function literal.
func (m *Machine) unknownClosure(fn *ir.Func) *closure {
	c := &closure{name: fn.Name, id: m.fresh()}
	for range fn.FreeVars {
		c.bindings = append(c.bindings, m.newUnknown(ir.Pointer, callers))
	}
	return c
}
