package machine

import (
	"go/token"
	"strings"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/model"
)

// A callback is a function, or an object with methods, that code which cannot be
// seen may call. Unless the survey sees it called, it is run after the root, with
// the wiring that the root has given it.
type callback struct {
	closure *closure
	object  *boxed
	heap    *write
	serves  Value // if its methods answer requests, the context that they get
	settled bool  // it was made on an error path, so later heaps do not hold it
}

// maxOffers is how many closures of one function, or objects of one type, are run.
const maxOffers = 3

func (m *Machine) newClosure(f *frame, c *closure) *closure {
	c.id = m.fresh()
	if !m.surveying() {
		return c
	}
	if fn := m.program.Func(c.name); fn != nil && fn.Active() && fn.Site.Own && fn.Blocks != nil {
		m.offer(f, c.name, &callback{closure: c})
	}
	return c
}

// handOver notes that code which cannot be seen gets hold of v.
func (m *Machine) handOver(v Value) {
	if !m.surveying() {
		return
	}
	for _, alt := range alternatives(v) {
		if c, ok := unbox(alt).(*closure); ok {
			c.handed = true
		} else if b, ok := alt.(*boxed); ok && m.program.Type(strings.TrimPrefix(b.typ, "*")) != nil {
			m.offer(m.frame, b.typ, &callback{object: b})
		}
	}
}

// HandOver notes that the library will call the methods of v, with ctx, to answer requests.
func (c *Call) HandOver(v, ctx Value) {
	known := len(c.m.root.callbacks)
	c.m.handOver(v)
	for _, cb := range c.m.root.callbacks[known:] {
		cb.serves = ctx
	}
}

func (m *Machine) offer(f *frame, name string, cb *callback) {
	if m.root.offered[name]++; m.root.offered[name] <= maxOffers {
		cb.heap, cb.settled = m.forkHeap(), m.rank > 0
		m.root.callbacks, f.made = append(m.root.callbacks, cb), append(f.made, cb)
	}
}

// noteCallbacks lets the callbacks that were made in f see the heap at its end.
func (m *Machine) noteCallbacks(f *frame) {
	if !m.surveying() {
		return
	}
	for _, cb := range f.made {
		if cb.settled || cb.closure != nil && cb.closure.called {
			continue
		}
		if cb.heap = m.forkHeap(); f.caller != nil {
			f.caller.made = append(f.caller.made, cb)
		}
	}
}

func (m *Machine) runCallbacks() {
	// Running one may add more.
	for i := 0; i < len(m.root.callbacks) && m.steps < m.root.limit; i++ {
		cb := m.root.callbacks[i]
		if c := cb.closure; c != nil && !c.called {
			m.runCallback(cb, m.program.Func(c.name), c.receiver, c)
		} else if cb.object != nil {
			owner := strings.TrimPrefix(cb.object.typ, "*")
			for _, method := range m.program.Type(owner).Methods {
				fn := m.program.Func(owner + "." + method.Name)
				// Only the methods that take a context or a request look like a framework's.
				if fn != nil && fn.Active() && fn.Site.Own && token.IsExported(method.Name) && method.Pointer == (owner != cb.object.typ) &&
					(fn.Params.Has(ir.Context) || fn.Params.Has(ir.Request) || len(fn.Params) == 2 && fn.Params.At(1) == ir.Chan) {
					m.runCallback(cb, fn, cb.object.value, nil)
				}
			}
		}
	}
}

func (m *Machine) runCallback(cb *callback, fn *ir.Func, receiver Value, c *closure) {
	m.resume(&arrival{heap: cb.heap})
	kind, from := model.EntryFunction, callers
	if m.main || c == nil || c.handed && !handlesRequests(fn) {
		kind, from = model.EntryCallback, 0
	}
	if cb.serves != nil {
		kind = model.EntryHandler
	}
	m.runEntry(fn, kind, func() {
		args := m.parameters(fn, from)
		if receiver != nil {
			args[0] = receiver
		}
		if i := fn.Params.Index(ir.Context); i >= 0 && cb.serves != nil {
			args[i] = cb.serves
		}
		m.run(m.newFrame(fn, args, c))
	})
}
