package proof

import (
	"go/ast"
	"go/constant"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// mayAskToWait reports whether a function on the way to a request, or a helper of it, spells a parameter of a long
// poll or a command that blocks. That may go into its query, form, header or body, which the trace does not all follow.
func (p *Prover) mayAskToWait(call *trace.Call) bool {
	asks := map[trace.Protocol]func(string) bool{trace.HTTP: trace.AsksToWait, trace.Socket: trace.Blocks}[call.Protocol]
	return asks != nil && slices.ContainsFunc(call.Path[call.Start:], func(site trace.Site) bool {
		c := p.Find(site)
		return c.Valid() && source.Function(c).Valid() && p.spellsWait(source.Function(c).Node(), asks, true)
	})
}

func (p *Prover) spellsWait(code ast.Node, asks func(string) bool, helpers bool) bool {
	return source.Contains(code, func(x ast.Expr) bool {
		switch x := x.(type) {
		case *ast.CompositeLit:
			return hasWaitField(p.Info.TypeOf(x))
		case *ast.CallExpr:
			helper := p.FunctionOf(x.Fun)
			return helpers && helper.Valid() && p.spellsWait(helper.Node(), asks, false)
		}
		text := p.Info.Types[x].Value
		return text != nil && text.Kind() == constant.String && asks(constant.StringVal(text))
	})
}

func hasWaitField(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	for i := 0; ok && i < fields.NumFields(); i++ {
		if name, _, _ := strings.Cut(reflect.StructTag(fields.Tag(i)).Get("json"), ","); trace.AsksToWait(name) {
			return true
		}
	}
	return false
}
