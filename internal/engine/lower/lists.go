package lower

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// onlyGrows reports whether in is a variable of the loop's head to which turns append, and do nothing else.
func (l *loop) onlyGrows(in ssa.Instruction) (grows bool) {
	list, ok := in.(*ssa.Phi)
	if !ok {
		return false
	}
	seen := map[ssa.Value]bool{list: true}
	var derives func(ssa.Value) bool
	derives = func(v ssa.Value) bool {
		if seen[v] {
			return true
		}
		switch seen[v] = true; v := v.(type) {
		case *ssa.Phi:
			return !slices.ContainsFunc(v.Edges, func(edge ssa.Value) bool { return !derives(edge) })
		case *ssa.Call:
			builtin, ok := v.Call.Value.(*ssa.Builtin)
			grows = ok && builtin.Name() == "append"
			return grows && derives(v.Call.Args[0])
		}
		return false
	}
	for i, edge := range list.Edges {
		if slices.Contains(l.blocks, l.head.Preds[i]) && !derives(edge) {
			return false
		}
	}
	return grows
}
