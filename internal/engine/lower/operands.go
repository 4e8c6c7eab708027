package lower

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// inCompilersOrder returns the instructions of a block, with each variable in a list of operands read after
// the calls in that list. The language leaves this open, and go/ssa goes from left to right, but
// working programs rely on the compiler's order: return items, decode(&items).
func inCompilersOrder(block *ssa.BasicBlock) []ssa.Instruction {
	instrs, copied := block.Instrs, false
	for i := len(instrs) - 1; i >= 0; i-- {
		user := listThatReads(instrs[i])
		if user == nil {
			continue
		}
		n := slices.Index(instrs[i:], user)
		if n < 0 || !slices.ContainsFunc(instrs[i:i+n], isCall) {
			continue
		}
		if !copied {
			instrs, copied = slices.Clone(instrs), true
		}
		// It still goes before the assignments, which may swap it with another.
		load, last := instrs[i], i+n
		for !isCall(instrs[last-1]) {
			last--
		}
		copy(instrs[i:], instrs[i+1:last])
		instrs[last-1] = load
	}
	return instrs
}

// listThatReads returns the return, assignment or call among whose operands in is a variable, or nil.
func listThatReads(in ssa.Instruction) ssa.Instruction {
	load, ok := in.(*ssa.UnOp)
	if !ok || load.Op != token.MUL || len(*load.Referrers()) != 1 {
		return nil
	}
	switch user := (*load.Referrers())[0]; user.(type) {
	case *ssa.Return, *ssa.Store, *ssa.Call:
		// Each has a position ahead of its operands, and behind a statement that copies the variable.
		if user.Block() == load.Block() && user.Pos().IsValid() && user.Pos() < load.Pos() {
			return user
		}
	}
	return nil
}

func isCall(in ssa.Instruction) bool {
	_, ok := in.(*ssa.Call)
	return ok
}
