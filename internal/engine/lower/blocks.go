package lower

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// blocks lowers the body of fn.
func (b *body) blocks(fn *ssa.Function) {
	lay := layOut(fn)
	var all []ssa.Instruction
	for _, block := range lay.order {
		all = append(all, block.Instrs...)
	}
	b.markLive(all)
	carried := b.leavingValues(lay)

	b.fn.Blocks = make([]ir.Block, len(lay.order))
	for i, block := range lay.order {
		out := &b.fn.Blocks[i]
		for _, phi := range b.phis(block) {
			out.Params = append(out.Params, b.reg(phi))
		}
		for _, v := range carried[block] {
			out.Params = append(out.Params, b.reg(v))
		}
		out.Instrs = b.instrs(inCompilersOrder(block))
		for _, succ := range block.Succs {
			edge := ir.Edge{To: lay.index[succ.Index]}
			for _, phi := range b.phis(succ) {
				edge.Args = append(edge.Args, b.reg(phi.Edges[slices.Index(succ.Preds, block)]))
			}
			for _, v := range carried[succ] {
				edge.Args = append(edge.Args, b.reg(v))
			}
			out.Edges = append(out.Edges, edge)
		}
	}
	b.namedResults(fn)
	for _, l := range lay.loops {
		head := lay.index[l.head.Index]
		b.fn.Loops = append(b.fn.Loops, ir.Loop{
			Head: head, End: head + len(l.blocks), At: ir.PosOf(b.Fset, loopStatement(fn, l.head, l.blocks)),
			Items: b.takesItems(l), Indexed: testsLength(l.head), Capped: l.isCapped(), Batch: l.isBatch(), Collects: slices.ContainsFunc(l.head.Instrs, l.onlyGrows),
		})
		b.fn.Blocks[head].Heads = len(b.fn.Loops)
	}
}

// namedResults finds the results that function literals capture in a function with a defer.
func (b *body) namedResults(fn *ssa.Function) {
	if fn.Recover == nil {
		return
	}
	ret, ok := fn.Recover.Instrs[len(fn.Recover.Instrs)-1].(*ssa.Return)
	for i := 0; ok && i < len(ret.Results); i++ {
		named := ir.Reg(-1)
		if load, ok := ret.Results[i].(*ssa.UnOp); ok {
			if variable, ok := load.X.(*ssa.Alloc); ok && variable.Heap && b.live[variable] {
				named = b.reg(variable)
			}
		}
		b.fn.Named = append(b.fn.Named, named)
	}
}

func (b *body) phis(block *ssa.BasicBlock) []*ssa.Phi {
	var phis []*ssa.Phi
	for _, in := range block.Instrs {
		phi, ok := in.(*ssa.Phi)
		if !ok {
			break
		}
		if b.live[phi] {
			phis = append(phis, phi)
		}
	}
	return phis
}

// leavingValues returns, for each block that a loop exits to, the loop's values
// that are used afterwards. They differ from turn to turn, so the exits must
// merge them like phis.
func (b *body) leavingValues(lay *layout) map[*ssa.BasicBlock][]ssa.Value {
	carried := map[*ssa.BasicBlock][]ssa.Value{}
	for _, l := range lay.loops {
		var leaving []ssa.Instruction
		for _, block := range l.blocks {
			for _, in := range block.Instrs {
				if v, ok := in.(ssa.Value); ok && b.live[in] && v.Referrers() != nil &&
					slices.ContainsFunc(*v.Referrers(), func(use ssa.Instruction) bool { return b.live[use] && !lay.contains(l, use.Block()) }) {
					leaving = append(leaving, in)
				}
			}
		}
		for _, block := range l.blocks {
			for _, exit := range block.Succs {
				for _, in := range leaving {
					if v := in.(ssa.Value); !lay.contains(l, exit) && in.Block().Dominates(exit) && !slices.Contains(carried[exit], v) {
						carried[exit] = append(carried[exit], v)
					}
				}
			}
		}
	}
	return carried
}

// takesItems reports whether a loop is a range over things to work on. A range over
// durations may be a schedule of retries, as may one over numbers that can end early.
func (b *body) takesItems(l *loop) bool {
	head := l.head
	for _, in := range head.Instrs {
		switch in := in.(type) {
		case *ssa.Next:
			return true
		case *ssa.UnOp:
			if in.Op == token.ARROW && head.Comment == "rangechan.loop" {
				return !isSignal(in.X.Type())
			}
		case *ssa.BinOp:
			length := steppedAlong(head, in)
			if head.Comment == "rangeindex.loop" {
				length = lengthOf(in.Y)
			}
			if s, ok := length.(*types.Slice); ok {
				class := b.class(s.Elem())
				return class != ir.Duration && (class != ir.Int && class != ir.Float || !l.endsEarly())
			}
		}
	}
	return false
}

// steppedAlong returns the type of the collection that a loop's test walks through as a range
// would, up or down, with an index that nothing else changes. Otherwise it returns nil.
func steppedAlong(head *ssa.BasicBlock, test *ssa.BinOp) types.Type {
	index, ok := test.X.(*ssa.Phi)
	limit := test.Y
	if !ok {
		index, ok = test.Y.(*ssa.Phi)
		limit = test.X
	}
	if branch, tests := head.Instrs[len(head.Instrs)-1].(*ssa.If); !ok || !tests || branch.Cond != test || index.Block() != head || len(index.Edges) != 2 {
		return nil
	}
	step, ok := index.Edges[1].(*ssa.BinOp)
	if !ok || step.X != index || step.Block() != head.Preds[1] {
		return nil
	}
	if start, ok := index.Edges[0].(*ssa.BinOp); ok && step.Op == token.SUB {
		return lengthOf(start.X)
	}
	return lengthOf(limit)
}

// testsLength reports whether the loop at head counts up to a length, or down from one.
func testsLength(head *ssa.BasicBlock) bool {
	if head.Comment == "rangeindex.loop" {
		return true
	}
	test := comparisonOf(head)
	return test != nil && (countsAlongLength(test.X, test.Y) || countsAlongLength(test.Y, test.X))
}

// comparisonOf returns the comparison on which b branches, or nil.
func comparisonOf(b *ssa.BasicBlock) *ssa.BinOp {
	branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If)
	if !ok {
		return nil
	}
	test, _ := branch.Cond.(*ssa.BinOp)
	return test
}

func countsAlongLength(index, limit ssa.Value) bool {
	// for i := len(s) - 1; i >= 0; i--
	if phi, ok := index.(*ssa.Phi); ok {
		if start, ok := phi.Edges[0].(*ssa.BinOp); ok && lengthOf(start.X) != nil {
			return true
		}
	}
	// for len(queue) > 0 has no index.
	_, fixed := index.(*ssa.Const)
	return !fixed && lengthOf(limit) != nil
}

// lengthOf returns the type of x if v is len(x), or nil.
func lengthOf(v ssa.Value) types.Type {
	if isBuiltin(v, "len") {
		return v.(*ssa.Call).Call.Args[0].Type().Underlying()
	}
	return nil
}

// isBuiltin reports whether v is a call of the named built-in function.
func isBuiltin(v ssa.Value, name string) bool {
	call, ok := v.(*ssa.Call)
	if !ok {
		return false
	}
	builtin, ok := call.Call.Value.(*ssa.Builtin)
	return ok && builtin.Name() == name
}
