package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

// An order has the functions of a package that are worth a survey.
type order struct {
	// Nothing in the package calls these by name.
	functions, methods []*ir.Func
	// called has the others, callers before their callees.
	called []*ir.Func
}

func newOrder(in Input, w *effects.World, l *ledger) (o order) {
	var funcs []*ir.Func
	clients := makers{in, map[*ir.Func]bool{}}
	byName, called := map[string]*ir.Func{}, map[string]bool{}
	for _, fn := range in.Unit.Funcs {
		if fn.Site.Own && (isWorthSurveying(fn, clients) || handsOver(fn, w) || l.hasCounted(fn)) {
			funcs, byName[fn.Name] = append(funcs, fn), fn
			for callee := range fn.Callees() {
				called[callee] = called[callee] || callee != fn.Name
			}
		}
	}
	// Names are no evidence, so they do not decide the order either.
	slices.SortStableFunc(funcs, func(a, b *ir.Func) int {
		return cmp.Or(strings.Compare(a.Site.File, b.Site.File), cmp.Compare(a.Site.Line, b.Site.Line), cmp.Compare(a.Site.Col, b.Site.Col))
	})
	var initializers []*ir.Func
	var visit func(name string)
	visit = func(name string) {
		fn := byName[name]
		if fn == nil {
			return
		}
		delete(byName, name)
		for callee := range fn.Callees() {
			visit(callee)
		}
		if called[name] {
			o.called = append(o.called, fn)
		}
	}
	for _, fn := range funcs {
		switch visit(fn.Name); {
		case called[fn.Name]:
		case fn.Method:
			o.methods = append(o.methods, fn)
		case ir.IsInitializer(fn.Name):
			initializers = append(initializers, fn)
		case in.Main && fn.Name == in.Path+":main":
			o.functions = slices.Insert(o.functions, 0, fn)
		default:
			o.functions = append(o.functions, fn)
		}
	}
	// Another function may show how the callbacks that these make are run.
	o.functions = append(o.functions, initializers...)
	slices.Reverse(o.called)
	return o
}

// isWorthSurveying reports whether fn may use the network, read a connection in a
// field, or return a library's client for its caller to use.
func isWorthSurveying(fn *ir.Func, clients makers) bool {
	return fn.Active() || fn.Traits&ir.UsesStreams != 0 && fn.Method || clients.includes(fn)
}

// handsOver reports whether fn puts in an interface an object whose methods a framework may call.
func handsOver(fn *ir.Func, w *effects.World) bool {
	for in := range fn.Instrs() {
		if in.Op == ir.Box && w.Methods(in.Name) != nil {
			return true
		}
	}
	return false
}

// makers finds the functions that may return a library's object.
type makers struct {
	Input
	known map[*ir.Func]bool
}

func (m makers) includes(fn *ir.Func) bool {
	if !fn.Results.Has(ir.Pointer) {
		return false
	}
	if _, ok := m.known[fn]; !ok {
		m.known[fn] = false // for a recursion
		m.known[fn] = m.makesItself(fn) || slices.ContainsFunc(slices.Collect(fn.Callees()), func(name string) bool {
			callee := m.Program.Header(name)
			return callee != nil && callee.Site.Own && m.includes(m.Program.Func(name))
		})
	}
	return m.known[fn]
}

func (m makers) makesItself(fn *ir.Func) bool {
	for in := range fn.Instrs() {
		// A literal of the standard library's has no policy, and its transport is surveyed by itself.
		makes := in.Op == ir.Alloc && strings.Contains(ir.PackageOf(in.Name), ".") || in.Op == ir.Call && in.Out.At(0) == ir.Pointer
		if makes && m.Catalog.Covers(ir.PackageOf(in.Name)) {
			return true
		}
	}
	return false
}

// usedAsValues returns the functions that a package makes values of, other than to call them on the spot.
func usedAsValues(unit *ir.Unit) map[string]bool {
	values := map[string]bool{}
	for _, fn := range unit.Funcs {
		made := map[ir.Reg]string{}
		for i, c := range fn.Consts {
			if c.Kind == ir.FuncConst {
				made[^ir.Reg(i)] = c.Text
			}
		}
		for in := range fn.Instrs() {
			switch in.Op {
			case ir.Closure, ir.Bind:
				made[in.Dst] = in.Name
			case ir.Apply:
				delete(made, in.Args[0])
			}
		}
		for _, name := range made {
			values[name] = true
		}
	}
	return values
}
