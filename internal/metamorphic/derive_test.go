package metamorphic

import (
	"go/ast"
	"go/types"
)

// deriveContexts adds a value to each context that is passed on, as tracing and logging do.
func deriveContexts(p *pkg) {
	for _, f := range p.files {
		for _, call := range nodes[*ast.CallExpr](f.File) {
			for _, arg := range call.Args {
				if t := p.TypeOf(arg); t != nil && types.TypeString(t, nil) == "context.Context" && p.Types[arg].IsValue() {
					context := f.use("context")
					f.changes[arg] = func() text {
						return join(f.write(arg.Pos(), "%s.WithValue(", context), f.inside(arg), f.write(arg.End()-1, ", struct{}{}, 0)"))
					}
				}
			}
		}
	}
}
