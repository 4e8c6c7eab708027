package proof

import (
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// MayHoldLock reports whether a function of this package on a path has locked a mutex
// before its step of the path, and has not unlocked one on the way there.
func (p *Prover) MayHoldLock(path trace.Path) bool {
	return slices.ContainsFunc(path, func(site trace.Site) bool {
		at := p.Find(site)
		if !at.Valid() || !source.Function(at).Valid() {
			return false
		}
		held := 0
		for c := range source.Function(at).Preorder((*ast.CallExpr)(nil)) {
			switch name := p.Callee(c.Node().(*ast.CallExpr)); {
			case c.Node().Pos() > at.Node().Pos() || !strings.HasPrefix(name, "sync.") || source.Function(c) != source.Function(at):
			case strings.HasSuffix(name, "Lock"):
				held++
			case strings.HasSuffix(name, "Unlock") && c.ParentEdgeKind() == edge.ExprStmt_X && source.Statement(c).Parent().Contains(at):
				held--
			}
		}
		return held > 0
	})
}
