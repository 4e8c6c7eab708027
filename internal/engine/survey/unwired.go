package survey

import (
	"go/token"

	"github.com/resilint/resilint/internal/engine/ir"
)

// LeaveToImporters stands in for the survey of a package that imports no network. It marks the methods that
// want their wiring: those that make a dynamic call which can fail, unless they only pass on a context.
func LeaveToImporters(unit *ir.Unit) {
	callers := map[string][]*ir.Func{}
	var dispatching []*ir.Func
	for _, fn := range unit.Funcs {
		for callee := range fn.Callees() {
			callers[callee] = append(callers[callee], fn)
		}
		for in := range fn.Instrs() {
			if in.Out.Has(ir.Error) && (in.Op == ir.Invoke || in.Op == ir.Apply && in.In.Has(ir.Context)) {
				dispatching = append(dispatching, fn)
				break
			}
		}
	}
	seen := map[*ir.Func]bool{}
	for i := 0; i < len(dispatching); i++ {
		if fn := dispatching[i]; !seen[fn] {
			seen[fn], dispatching = true, append(dispatching, callers[fn.Name]...)
			fn.Wanting = fn.Method && token.IsExported(ir.BaseName(fn.Name)) && (!fn.Params.Has(ir.Context) || fn.Traits&ir.Waits != 0)
		}
	}
}
