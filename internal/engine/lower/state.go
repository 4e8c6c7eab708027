package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// A state has the fields and captured variables that change while their object is in use, such as
// a buffer or a flag. Another turn, request or goroutine may have changed one since a path last saw it.
type state struct {
	fields    map[*types.Var]bool
	variables map[ssa.Value]bool
	bindings  map[*ssa.FreeVar]ssa.Value
}

func newState() state {
	return state{map[*types.Var]bool{}, map[ssa.Value]bool{}, map[*ssa.FreeVar]ssa.Value{}}
}

// scan adds what fn and its function literals change.
func (s state) scan(fn *ssa.Function) {
	for _, block := range fn.Blocks {
		for _, in := range block.Instrs {
			switch in := in.(type) {
			case *ssa.MakeClosure:
				for i, free := range in.Fn.(*ssa.Function).FreeVars {
					s.bindings[free] = s.resolve(in.Bindings[i])
				}
			case *ssa.Store:
				s.note(in)
			}
		}
	}
	for _, literal := range fn.AnonFuncs {
		s.scan(literal)
	}
}

func (s state) resolve(v ssa.Value) ssa.Value {
	if free, ok := v.(*ssa.FreeVar); ok {
		return s.bindings[free]
	}
	return v
}

func (s state) note(store *ssa.Store) {
	switch addr := s.resolve(store.Addr).(type) {
	case *ssa.Alloc:
		if addr.Heap && addr.Block() != store.Block() {
			s.variables[addr] = true
		}
	case *ssa.FieldAddr:
		if _, field := fieldOf(addr.X.Type(), addr.Field); field != nil && s.isInUse(addr, store.Block()) && !configures(store) {
			s.fields[field.Origin()] = true
		}
	}
}

// isInUse reports whether a block has the object at addr from elsewhere. What a function literal is
// given does not count, as that is how an option is applied.
func (s state) isInUse(addr ssa.Value, block *ssa.BasicBlock) bool {
	fn := block.Parent()
	switch base := s.resolve(baseOf(addr)).(type) {
	case *ssa.UnOp:
		return base.Op == token.MUL && s.isInUse(base.X, block)
	case *ssa.Parameter:
		return fn.Parent() == nil
	case *ssa.Alloc:
		// A parameter that a literal captures is kept in a variable.
		return base.Block() != block || fn.Parent() == nil && base.Heap && slices.ContainsFunc(fn.Params, func(p *ssa.Parameter) bool { return p.Pos() == base.Pos() })
	}
	return false
}

// configures reports whether a store is that of a builder or of an exported setter.
func configures(store *ssa.Store) bool {
	fn := store.Parent()
	sig := fn.Signature
	if _, given := store.Val.(*ssa.Parameter); given && token.IsExported(fn.Name()) {
		return true
	}
	return sig.Recv() != nil && sig.Results().Len() == 1 && types.Identical(sig.Results().At(0).Type(), sig.Recv().Type())
}

func (s state) has(addr ssa.Value) bool {
	if addr, ok := addr.(*ssa.FieldAddr); ok {
		_, field := fieldOf(addr.X.Type(), addr.Field)
		return field != nil && s.fields[field.Origin()]
	}
	// Each turn of a loop has a copy of its variable.
	_, perTurn := s.resolve(addr).(*ssa.Phi)
	return perTurn || s.variables[s.resolve(addr)]
}

// readsState reports whether a load is of state that can decide which way the code goes.
func (b *body) readsState(load *ssa.UnOp) bool {
	if !b.Own || !b.state.has(load.X) {
		return false
	}
	switch b.class(load.Type()) {
	case ir.Bool, ir.Int, ir.Float, ir.Error:
		return true
	case ir.Pointer, ir.Interface, ir.Conn:
		return !b.readsLateWiring(load)
	case ir.String:
		_, enumerated := load.Type().(*types.Named)
		return enumerated || slices.ContainsFunc(*load.Referrers(), isEquality)
	case ir.Slice:
		// A list of hooks or plug-ins is wiring, and is seen to be filled.
		return !b.holdsPlugins(load.Type()) && b.class(load.Type().Underlying().(*types.Slice).Elem()) != ir.Function
	}
	return false
}

// readsLateWiring reports whether a load is of a client or a connection that is set while its holder is in use, other than to test it.
func (b *body) readsLateWiring(load *ssa.UnOp) bool {
	class := b.class(load.Type())
	return b.Own && (class == ir.Pointer || class == ir.Interface || class == ir.Conn) && b.state.has(load.X) && types.NewMethodSet(load.Type()).Len() > 0 &&
		slices.ContainsFunc(*load.Referrers(), func(use ssa.Instruction) bool { return !isEquality(use) })
}

func isEquality(in ssa.Instruction) bool {
	test, ok := in.(*ssa.BinOp)
	return ok && (test.Op == token.EQL || test.Op == token.NEQ)
}
