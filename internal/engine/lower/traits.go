package lower

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/ir"
)

// inspect finds the callees of n and what it does by itself.
func (l *lowerer) inspect(n *node, nodes map[string]*node, imported func(string) *ir.Func) {
	fn := n.fn
	refer := func(name string, in, out ir.Classes) {
		role := l.roleOf(name, in, out)
		if callee := nodes[name]; callee != nil && role == ir.Unlisted {
			n.callees = append(n.callees, callee)
		} else if callee := imported(name); callee != nil {
			n.inherit(callee, callee.Traits)
			n.size += callee.Size
			n.changes = n.changes || out == "" && callee.Size > 0
		} else {
			n.Traits |= traitsOf(role)
			n.changes = n.changes || out == "" && role == ir.Computes
		}
	}
	for _, c := range fn.Consts {
		if c.Kind == ir.FuncConst {
			refer(c.Text, "", "")
		} else if c.Kind == ir.GlobalConst && c.Class.Scalar() {
			n.Traits |= ir.Impure
		}
	}
	defs := make([]*ir.Instr, fn.Regs)
	for in := range fn.Instrs() {
		if in.Dst >= 0 && in.Op != ir.Return {
			defs[in.Dst] = in
		}
	}
	returns, holdsConn := false, fn.Params.Has(ir.Conn)
	for in := range fn.Instrs() {
		n.size++
		holdsConn = holdsConn || in.Class == ir.Conn || in.Out.Has(ir.Conn)
		switch in.Op {
		case ir.Alloc:
			n.add(in.At.Line > 0, ir.Wires)
		case ir.Box:
			if in.Class == ir.Interface && !slices.Contains(n.boxes, in.Name) {
				n.boxes = append(n.boxes, in.Name)
			}
			n.add(in.Flags&ir.Keyed != 0, ir.Wires)
			n.add(l.Own && l.Imports.Methods(in.Name, func(fn *ir.Func) bool { return fn.Wanting }) != nil, ir.Dispatches)
		case ir.Store, ir.MapStore:
			// try = func() { ...; time.AfterFunc(pause, try) }
			if literal := nodes[capturesItself(in, defs)]; literal != nil {
				literal.fn.Recursive = true
			}
			n.add(sourceOf(in.Args[0], defs, fn) != made, ir.Impure)
			n.add(wiring(in.Class) || (in.Class == ir.Interface || in.Class == ir.Conn) && fn.Results.Has(ir.Pointer) && isField(in.Args[0], defs), ir.Wires)
			// A constructor that keeps the objects that it is given, any of which may be a client.
			n.add(in.Class == ir.Pointer && fn.Site.Own && !fn.Method && fn.Results.Has(ir.Pointer) && isField(in.Args[0], defs) && sourceOf(in.Args[1], defs, fn) == parameter, ir.Wires)
			n.add(in.Class == ir.Pointer && fn.Site.Own && ir.IsInitializer(fn.Name) && isVariable(in.Args[1], defs, fn), ir.Wires)
		case ir.Closure, ir.Bind:
			refer(in.Name, "", "")
			n.add(in.Flags&ir.Dynamic != 0, ir.Dispatches)
		case ir.Call:
			refer(in.Name, in.In, in.Out)
			n.passesFunctions(in, 0, defs)
			n.add(in.Flags&ir.Relays != 0, ir.Network)
		case ir.Invoke, ir.Apply:
			n.callsDynamically(in, l.Catalog.Role(in.Name, in.In).Through(in.In, in.Out), defs)
			n.add(l.Catalog.Recognises(in.In[1:], in.Out), ir.Network)
		case ir.Send, ir.Receive, ir.Select:
			n.Traits |= ir.Waits | ir.Impure
		case ir.Return:
			returns = true
		}
	}
	n.changes = n.changes || (fn.Params.Has(ir.Error) || fn.Params.Has(ir.Bool)) && slices.ContainsFunc(fn.Blocks, func(b ir.Block) bool { return b.Panics() })
	n.add(holdsConn && n.Traits&ir.UsesStreams != 0, ir.Network)
	n.add(!returns, ir.Waits|ir.Impure)
	for _, class := range []byte(fn.Results) {
		n.add(wiring(ir.Class(class)), ir.Wires)
	}
}

func (l *lowerer) roleOf(name string, in, out ir.Classes) ir.Role {
	return l.Catalog.Role(name, in).For(in, out)
}

func (n *node) add(when bool, traits ir.Traits) {
	if when {
		n.Traits |= traits
	}
}

// inherit takes on the traits of a callee.
func (n *node) inherit(callee *ir.Func, traits ir.Traits) {
	// Which functions a callee applies is for its caller to say.
	traits &^= ir.Applies
	if traits&ir.Impure == 0 && !returnsObject(callee) {
		traits &^= ir.Wires
	}
	n.Traits |= traits
}

func returnsObject(fn *ir.Func) bool {
	return slices.ContainsFunc([]byte(fn.Results), func(class byte) bool { return !ir.Class(class).Scalar() && ir.Class(class) != ir.Error })
}

func traitsOf(role ir.Role) ir.Traits {
	switch role {
	case ir.Inert, ir.Computes:
		return 0
	case ir.Streams:
		return ir.Impure | ir.UsesStreams
	case ir.Builds:
		return ir.Impure | ir.Wires
	case ir.Acts:
		return ir.Impure | ir.Waits
	case ir.Launches:
		return ir.Impure | ir.Waits | ir.Dispatches
	case ir.TalksRole:
		return ir.Impure | ir.Network
	}
	return ir.Impure
}

func wiring(class ir.Class) bool {
	return class == ir.Duration || class == ir.Context || class == ir.Request || class == ir.Handler || class == ir.Function
}

func isField(r ir.Reg, defs []*ir.Instr) bool {
	return r >= 0 && defs[r] != nil && defs[r].Op == ir.FieldAddr
}

// isVariable reports whether r holds the value of a package variable.
func isVariable(r ir.Reg, defs []*ir.Instr, fn *ir.Func) bool {
	return r >= 0 && defs[r] != nil && defs[r].Op == ir.Load && defs[r].Args[0] < 0 && fn.Consts[^defs[r].Args[0]].Kind == ir.GlobalConst
}

// capturesItself returns the name of the function literal that a store puts in a variable which it has captured, or "".
func capturesItself(store *ir.Instr, defs []*ir.Instr) string {
	if v := store.Args[len(store.Args)-1]; v >= 0 && defs[v] != nil && defs[v].Op == ir.Closure && slices.Contains(defs[v].Args, store.Args[0]) {
		return defs[v].Name
	}
	return ""
}

// A source is where a function gets a value from.
type source uint8

const (
	elsewhere source = iota
	made             // in the function itself
	parameter
)

func sourceOf(r ir.Reg, defs []*ir.Instr, fn *ir.Func) source {
	switch {
	case r < 0 && fn.Consts[^r].Kind != ir.GlobalConst:
		return made
	case r < 0:
		return elsewhere
	case int(r) < len(fn.Params):
		return parameter
	case defs[r] == nil:
		return elsewhere
	}
	switch def := defs[r]; def.Op {
	case ir.Alloc, ir.Make, ir.Closure, ir.Bind:
		return made
	case ir.FieldAddr, ir.IndexAddr, ir.Convert, ir.Box, ir.Copy:
		return sourceOf(def.Args[0], defs, fn)
	}
	return elsewhere
}

// passesFunctions notes the function values among the arguments of a call, which
// the callee may call.
func (n *node) passesFunctions(in *ir.Instr, from int, defs []*ir.Instr) {
	for i := from; i < len(in.In); i++ {
		if class := in.In.At(i); class == ir.Function || class == ir.Handler {
			s := sourceOf(in.Args[i], defs, n.fn)
			n.add(s == parameter, ir.Applies)
			n.add(s == elsewhere, ir.Dispatches)
		}
	}
}

func (n *node) callsDynamically(in *ir.Instr, role ir.Role, defs []*ir.Instr) {
	fn := n.fn
	n.Traits |= traitsOf(role)
	n.passesFunctions(in, 1, defs)
	// A function literal can only call itself through a variable.
	fn.Recursive = fn.Recursive || in.Op == ir.Apply && fn.FreeVars > 0 && in.In[1:] == fn.Params && in.Out == fn.Results && in.Name == ""
	switch s := sourceOf(in.Args[0], defs, fn); {
	case role == ir.Acts:
		n.Traits |= ir.Dispatches
	case role != ir.Unlisted:
	case in.Op == ir.Apply && s == parameter:
		n.Traits |= ir.Applies
	case in.Op == ir.Apply && s == made:
	case in.Out == "" || in.Out.Has(ir.Error) || in.Out.Has(ir.Chan) || in.In.Has(ir.Context) || in.In.Has(ir.Request):
		// What cannot fail and has an answer is a getter.
		n.Traits |= ir.Dispatches
	}
}
