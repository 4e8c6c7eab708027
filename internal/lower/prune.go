package lower

import (
	"slices"

	"github.com/resilint/resilint/internal/ir"
)

// maxPlain is the size past which a function that neither acts nor builds
// anything is not worth following. Predicates and getters are far smaller.
const maxPlain = 250

// traits are what a function does, directly or through its callees.
type traits struct {
	active bool // see ir.Func.Active
	builds bool // it handles contexts, durations, clients or other wiring
	impure bool
}

func (t traits) or(u traits) traits {
	return traits{t.active || u.active, t.builds || u.builds, t.impure || u.impure}
}

type node struct {
	fn *ir.Func
	traits
	size    int
	callees []*node
	wanted  bool // an active or building function calls it

	index, low int // for the search for cycles
	onStack    bool
}

// prune works out the traits of funcs and returns the summaries worth keeping.
// imported looks up the functions of other units.
func (l *lowerer) prune(funcs []*ir.Func, imported func(string) *ir.Func) []*ir.Func {
	nodes := make(map[string]*node, len(funcs))
	for _, f := range funcs {
		nodes[f.Name] = &node{fn: f}
	}
	for _, f := range funcs {
		l.inspect(nodes[f.Name], nodes, imported)
	}
	search := new(cycleSearch)
	for _, f := range funcs {
		search.visit(nodes[f.Name])
	}
	// Callers come after their callees in search.done.
	for _, n := range slices.Backward(search.done) {
		for _, callee := range n.callees {
			callee.wanted = callee.wanted || n.wanted || n.active || n.builds
		}
	}
	var kept []*ir.Func
	for _, f := range funcs {
		n := nodes[f.Name]
		f.Active, f.Pure = n.active, !n.impure && !n.active
		switch {
		case n.active, n.builds, n.size <= maxPlain && n.informs():
			kept = append(kept, f)
		case f.Pure:
			kept = append(kept, &ir.Func{Name: f.Name, Pure: true})
		}
	}
	return kept
}

// informs reports whether the body of a plain function can tell the machine more
// than that it is pure.
func (n *node) informs() bool {
	if !n.impure && len(n.fn.Results) == 1 {
		switch n.fn.Results.At(0) {
		case ir.String, ir.Slice:
			return n.size <= 3 // a constant or a getter
		case ir.Int, ir.Float:
			return n.size <= 3 || n.wanted
		}
	}
	return n.impure || len(n.fn.Results) > 0
}

// inspect finds the callees of n and what it does by itself.
func (l *lowerer) inspect(n *node, nodes map[string]*node, imported func(string) *ir.Func) {
	refer := func(name string, in ir.Classes) {
		role := l.Catalog.Role(name, in)
		if callee := nodes[name]; callee != nil && role == ir.Unlisted {
			n.callees = append(n.callees, callee)
		} else if callee := imported(name); callee != nil {
			n.traits = n.or(traits{active: callee.Active, impure: !callee.Pure})
		} else {
			n.traits = n.or(traits{role >= ir.Acts, role == ir.Builds, role != ir.Inert && role != ir.Computes})
		}
	}
	for _, c := range n.fn.Consts {
		switch c.Kind {
		case ir.FuncConst:
			refer(c.Text, "")
		case ir.GlobalConst:
			n.impure = n.impure || c.Class.Scalar()
		}
	}
	local := map[ir.Reg]bool{}
	returns := false
	for in := range n.fn.Instrs() {
		n.size++
		switch in.Op {
		case ir.Alloc, ir.Make:
			local[in.Dst] = true
			n.builds = n.builds || in.At.Line > 0
		case ir.FieldAddr, ir.IndexAddr:
			local[in.Dst] = local[in.Args[0]]
		case ir.Store, ir.MapStore:
			n.impure = n.impure || !local[in.Args[0]]
			n.builds = n.builds || in.Class == ir.Function || in.Class == ir.Interface && n.fn.Results.Has(ir.Pointer)
		case ir.Call, ir.Closure, ir.Bind:
			refer(in.Name, in.In)
			n.active = n.active || in.Flags&(ir.Go|ir.Dynamic) != 0
		case ir.Invoke, ir.Apply:
			role := l.Catalog.Role(in.Name, in.In)
			n.active = n.active || role == ir.Unlisted || role >= ir.Acts
			// A function literal can only call itself through a variable.
			n.fn.Recursive = n.fn.Recursive || in.Op == ir.Apply && n.fn.FreeVars > 0 && in.In[1:] == n.fn.Params && in.Out == n.fn.Results && in.Name == ""
		case ir.Send, ir.Receive, ir.Select:
			n.active = true
		case ir.Return:
			returns = true
		}
		n.builds = n.builds || in.Class == ir.Duration || in.Class == ir.Context || in.Class == ir.Request
	}
	n.active = n.active || !returns
	n.builds = n.builds || n.fn.Results.Has(ir.Context) || n.fn.Results.Has(ir.Duration)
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
		n.traits = n.or(callee.traits)
		n.size = min(n.size+callee.size, maxPlain+1)
	}
	if n.low != n.index {
		return
	}
	for _, member := range s.stack[base:] {
		member.traits, member.onStack = n.traits, false
		s.done = append(s.done, member)
	}
	s.stack = s.stack[:base]
}
