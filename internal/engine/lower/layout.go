package lower

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// A loop is a natural loop of the control flow graph.
type loop struct {
	head   *ssa.BasicBlock
	parent *loop
	blocks []*ssa.BasicBlock // in reverse postorder, inner loops included
}

// endsEarly reports whether anything but its own test leaves the loop.
func (l *loop) endsEarly() bool {
	return slices.ContainsFunc(l.blocks, func(b *ssa.BasicBlock) bool {
		return b != l.head && slices.ContainsFunc(b.Succs, func(next *ssa.BasicBlock) bool { return !slices.Contains(l.blocks, next) })
	})
}

// isCapped reports whether the loop is left when a count that it steps up reaches a constant.
func (l *loop) isCapped() bool {
	return slices.ContainsFunc(l.blocks, func(b *ssa.BasicBlock) bool {
		test := comparisonOf(b)
		if test == nil {
			return false
		}
		count, limit, reached := test.X, test.Y, test.Op == token.GEQ || test.Op == token.GTR || test.Op == token.EQL
		if _, swapped := count.(*ssa.Const); swapped {
			count, limit, reached = limit, count, test.Op == token.LEQ || test.Op == token.LSS || test.Op == token.EQL
		}
		exit := b.Succs[1]
		if reached {
			exit = b.Succs[0]
		}
		_, constant := limit.(*ssa.Const)
		return constant && l.counts(count) && !slices.Contains(l.blocks, exit)
	})
}

// isBatch reports whether the loop has one way out, which is a test of a count that every turn steps alike.
func (l *loop) isBatch() bool {
	var test *ssa.BinOp
	exits := 0
	for _, b := range l.blocks {
		if slices.ContainsFunc(b.Succs, func(next *ssa.BasicBlock) bool { return !slices.Contains(l.blocks, next) }) {
			test, exits = comparisonOf(b), exits+1
		}
	}
	return exits == 1 && test != nil && (l.stepsAlike(test.X) && !l.makes(test.Y) || l.stepsAlike(test.Y) && !l.makes(test.X))
}

// stepsAlike reports whether count is one of the loop's that no turn sets in another way.
func (l *loop) stepsAlike(count ssa.Value) bool {
	if !l.counts(count) {
		return false
	}
	if sum, ok := count.(*ssa.BinOp); ok {
		count = sum.X
	}
	// Its two edges are the start and the step.
	phi := count.(*ssa.Phi)
	return len(phi.Edges) == 2 && slices.ContainsFunc(phi.Edges, func(v ssa.Value) bool {
		step, ok := v.(*ssa.BinOp)
		return ok && step.X == phi
	})
}

// makes reports whether v is worked out in the loop from more than fields of what is older.
func (l *loop) makes(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.UnOp:
		return l.makes(v.X)
	case *ssa.FieldAddr:
		return l.makes(v.X)
	case *ssa.Field:
		return l.makes(v.X)
	case ssa.Instruction:
		return slices.Contains(l.blocks, v.Block())
	}
	return false
}

// counts reports whether v is a variable of the loop's head to which a constant is added, or that sum.
func (l *loop) counts(v ssa.Value) bool {
	if sum, ok := v.(*ssa.BinOp); ok && sum.Op == token.ADD {
		v = sum.X
	}
	count, ok := v.(*ssa.Phi)
	return ok && count.Block() == l.head && slices.ContainsFunc(*count.Referrers(), func(use ssa.Instruction) bool {
		step, ok := use.(*ssa.BinOp)
		if !ok || step.Op != token.ADD || structuralClass(step.Type()) != ir.Int {
			return false
		}
		_, constant := step.Y.(*ssa.Const)
		return constant
	})
}

// A layout orders a function's blocks so that each loop is one run of them.
type layout struct {
	order  []*ssa.BasicBlock
	index  []int   // position in order, by block index
	loopOf []*loop // innermost loop, by block index
	loops  []*loop
}

func layOut(fn *ssa.Function) *layout {
	lay := &layout{index: make([]int, len(fn.Blocks)), loopOf: make([]*loop, len(fn.Blocks))}
	rpo := reversePostorder(fn)
	// Outer heads come first, so an inner loop overwrites loopOf.
	for _, head := range rpo {
		var work []*ssa.BasicBlock
		for _, pred := range head.Preds {
			if head.Dominates(pred) {
				work = append(work, pred)
			}
		}
		if work == nil {
			continue
		}
		l := &loop{head: head, parent: lay.loopOf[head.Index]}
		lay.loops = append(lay.loops, l)
		lay.loopOf[head.Index] = l
		for len(work) > 0 {
			block := work[len(work)-1]
			work = work[:len(work)-1]
			if lay.loopOf[block.Index] != l {
				lay.loopOf[block.Index] = l
				work = append(work, block.Preds...)
			}
		}
	}
	for _, block := range rpo {
		for l := lay.loopOf[block.Index]; l != nil; l = l.parent {
			l.blocks = append(l.blocks, block)
		}
	}
	lay.place(nil, rpo)
	return lay
}

func (lay *layout) place(within *loop, blocks []*ssa.BasicBlock) {
	for _, block := range blocks {
		switch l := lay.loopOf[block.Index]; {
		case l == within:
			lay.index[block.Index] = len(lay.order)
			lay.order = append(lay.order, block)
		case l.head == block && l.parent == within:
			lay.place(l, l.blocks)
		}
	}
}

func (lay *layout) contains(l *loop, block *ssa.BasicBlock) bool {
	offset := lay.index[block.Index] - lay.index[l.head.Index]
	return 0 <= offset && offset < len(l.blocks)
}

// reversePostorder puts the arm of an if before what follows it, so that the
// machine is done with an early return before it goes on.
func reversePostorder(fn *ssa.Function) []*ssa.BasicBlock {
	seen := make([]bool, len(fn.Blocks))
	var order []*ssa.BasicBlock
	var visit func(*ssa.BasicBlock)
	visit = func(block *ssa.BasicBlock) {
		seen[block.Index] = true
		for _, succ := range slices.Backward(block.Succs) {
			if !seen[succ.Index] {
				visit(succ)
			}
		}
		order = append(order, block)
	}
	visit(fn.Blocks[0])
	slices.Reverse(order)
	return order
}
