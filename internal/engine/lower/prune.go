package lower

import (
	"go/types"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

type node struct {
	fn *ir.Func
	ir.Traits
	size    int
	callees []*node
	boxes   []string // the types that it puts in interfaces
	wanted  bool     // a function that is not plain calls it
	lists   bool     // see listsWiring
	changes bool     // it computes something into an operand, as by locking a mutex, or panics if that is an error or false

	index, low int // for the search for cycles
	onStack    bool
}

// prune works out the traits of funcs and returns the summaries worth keeping.
// imported looks up the functions of other units.
func (l *lowerer) prune(funcs []*ir.Func, imported func(string) *ir.Func) []*ir.Func {
	nodes := make(map[string]*node, len(funcs))
	for _, f := range funcs {
		nodes[f.Name] = &node{fn: f, lists: l.listers[f.Name]}
	}
	for _, f := range funcs {
		l.inspect(nodes[f.Name], nodes, imported)
	}
	search := new(cycleSearch)
	for _, f := range funcs {
		search.visit(nodes[f.Name])
	}
	// Callers come after their callees in search.done.
	l.markFactories(search.done)
	for _, n := range slices.Backward(search.done) {
		for _, callee := range n.callees {
			callee.wanted = callee.wanted || n.wanted || n.Traits&^ir.Impure != 0
		}
	}
	var kept []*ir.Func
	for _, f := range funcs {
		n := nodes[f.Name]
		f.Traits, f.Size = n.Traits, min(n.size, caps.Plain+1)
		switch {
		case n.Traits&^ir.Impure != 0, (n.size <= caps.Plain || f.Params.Has(ir.Response)) && n.informs():
			kept = append(kept, f)
		case n.Traits == 0:
			kept = append(kept, &ir.Func{Name: f.Name})
		}
	}
	return kept
}

// markFactories keeps the user's functions that return an implementation which may use the network, whatever their size.
func (l *lowerer) markFactories(calleesFirst []*node) {
	if !l.Own {
		return
	}
	active := map[string]bool{}
	for _, n := range calleesFirst {
		if n.fn.Method && n.Active() {
			active[strings.TrimSuffix(n.fn.Name, "."+ir.BaseName(n.fn.Name))] = true
		}
	}
	isActive := func(typ string) bool {
		return active[strings.TrimPrefix(typ, "*")] || l.Imports.Methods(typ, func(fn *ir.Func) bool { return fn.Active() }) != nil
	}
	factories := map[*node]bool{}
	for _, n := range calleesFirst {
		factories[n] = returnsObject(n.fn) && (slices.ContainsFunc(n.boxes, isActive) || slices.ContainsFunc(n.callees, func(callee *node) bool { return factories[callee] }))
		n.add(factories[n], ir.Wires)
	}
}

// listsWiring reports whether a function returns a list of functions or of implementations, or picks
// objects from a list that it is given. Its caller may go on to call them.
func (l *lowerer) listsWiring(sig *types.Signature) bool {
	if sig.Results().Len() != 1 {
		return false
	}
	result := sig.Results().At(0).Type()
	list, ok := result.Underlying().(*types.Slice)
	if !ok {
		return false
	}
	picks := l.class(list.Elem()) == ir.Pointer && slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(p *types.Var) bool { return types.Identical(p.Type(), result) })
	return picks || l.holdsPlugins(result) || l.class(list.Elem()) == ir.Function
}

// informs reports whether the body of a plain function can tell the machine more
// than that it is pure.
func (n *node) informs() bool {
	// What is made of an error or a response may say whether to retry, and what is read
	// from a request whether it has a key. A function literal may have captured any of them.
	judges := n.fn.Params.Has(ir.Error) || n.fn.Params.Has(ir.Response) || n.fn.Params.Has(ir.Request) || n.fn.FreeVars > 0
	if n.Traits == 0 && len(n.fn.Results) == 1 && !judges {
		switch n.fn.Results.At(0) {
		case ir.String:
			// It may put an address together.
			return n.size <= 3 || n.fn.Site.Own && n.size <= caps.Spelling && (n.fn.Params == "" || n.fn.Params.Has(ir.String))
		case ir.Slice:
			return n.lists || n.size <= 3 // a constant or a getter
		case ir.Int, ir.Float:
			return n.size <= 3 || n.wanted
		}
	}
	return n.Traits != 0 || len(n.fn.Results) > 0 || (n.changes || n.fn.Params.Has(ir.Request)) && n.fn.Site.Own
}

// cycleSearch is Tarjan's algorithm. It passes traits from callees to callers.
type cycleSearch struct {
	stack, done []*node
	count       int
}

func (s *cycleSearch) visit(n *node) {
	if n.index > 0 {
		return
	}
	s.count++
	n.index, n.low, n.onStack = s.count, s.count, true
	base := len(s.stack)
	s.stack = append(s.stack, n)
	for _, callee := range n.callees {
		s.visit(callee)
		if callee.onStack {
			n.low = min(n.low, callee.low)
			n.fn.Recursive = true
		}
		n.inherit(callee.fn, callee.Traits)
		n.size, n.changes = min(n.size+callee.size, caps.Plain+1), n.changes || callee.changes
	}
	if n.low != n.index {
		return
	}
	for _, member := range s.stack[base:] {
		member.inherit(n.fn, n.Traits)
		member.onStack = false
		s.done = append(s.done, member)
	}
	s.stack = s.stack[:base]
}
