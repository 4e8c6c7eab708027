package lower

import (
	"go/types"
	"slices"

	"github.com/resilint/resilint/internal/engine/ir"
)

// slots describes what a function takes and returns. See ir.Slot.
func (l *lowerer) slots(sig *types.Signature) (slots []string) {
	for side, tuple := range [2]*types.Tuple{sig.Params(), sig.Results()} {
		for i := range tuple.Len() {
			t := tuple.At(i).Type()
			slot := ir.Slot{Result: side == 1, Index: i, Class: l.class(t), Type: boxedName(t)}
			slots = append(slots, slot.String())
			s, ok := t.Underlying().(*types.Struct)
			if !ok || !slices.ContainsFunc(slices.Collect(s.Fields()), l.marksDependencies) {
				continue
			}
			for j := range s.NumFields() {
				if f := s.Field(j); f.Exported() && !l.marksDependencies(f) {
					slot.Field, slot.Type, slot.Tag = f.Name(), boxedName(f.Type()), s.Tag(j)
					slots = append(slots, slot.String())
				}
			}
		}
	}
	return slots
}

func (l *lowerer) marksDependencies(f *types.Var) bool {
	return f.Embedded() && l.Catalog.MarksDependencies(TypeName(f.Type()))
}
