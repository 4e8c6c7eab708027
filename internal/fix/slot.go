package fix

import (
	"go/ast"
	"go/types"
	"slices"
)

// A slot is the way in which a call takes a context.
type slot struct {
	arg     ast.Expr // the argument that carries it now; may be nil
	current string   // the context that it gets now
	empty   bool     // that is Background, so it can be replaced
	fill    func(ctx string)
}

func (d *Draft) contextSlot(c cursor) (slot, bool) {
	call := c.Node().(*ast.CallExpr)
	s := slot{current: code("$context.Background()"), empty: true}
	// conn.Invoke(ctx, method, in, out)
	if s.arg = d.argument(call, isContext); s.arg != nil {
		s.current, s.empty = d.text(s.arg), d.isBackground(d.valueOf(s.arg))
		s.fill = func(ctx string) { d.replace(s.arg, ctx) }
		return s, true
	}
	// client.Do(req)
	if s.arg = d.argument(call, isRequest); s.arg != nil {
		if s.empty = d.callee(d.valueOf(s.arg)) == "net/http.NewRequest"; !s.empty {
			s.current = d.text(s.arg) + ".Context()"
		}
		s.fill = func(ctx string) { d.insert(s.arg.End(), ".WithContext("+ctx+")") }
		return s, d.variable(s.arg) != nil
	}
	fn, x := d.static(call), receiver(call)
	if fn == nil || x == nil {
		return slot{}, false
	}
	// client.R().Get(url)
	if isType(d.info.TypeOf(x), restyPath+".Request") {
		s.fill = func(ctx string) { d.insert(x.End(), ".SetContext("+ctx+")") }
		return s, !contains(function(c).Node(), func(call *ast.CallExpr) bool { return calls(call, "SetContext") })
	}
	// db.First(&order)
	if isType(d.info.TypeOf(x), gormDB) {
		s.fill = func(ctx string) { d.insert(x.End(), ".WithContext("+ctx+")") }
		return s, !contains(x, func(call *ast.CallExpr) bool { return calls(call, "WithContext") }) && !calls(call, "Transaction", "Commit", "Rollback")
	}
	// db.Query(query) has db.QueryContext(ctx, query), and db.Begin() has db.BeginTx(ctx, nil).
	name, options := fn.Name()+"Context", ""
	if other, ok := transactions[fn.Name()]; ok {
		name, options = other, "nil"
	}
	form, ok := member(d.info.TypeOf(x), name).(*types.Func)
	if fn.Signature().Recv() == nil {
		form, ok = fn.Pkg().Scope().Lookup(name).(*types.Func)
	}
	s.fill = func(ctx string) { d.splice(lastName(call.Fun).Pos(), call.Lparen+1, name+"("+ctx+", "+options) }
	return s, ok && addsContext(fn.Signature(), form.Signature(), options != "") && !d.spreads(call)
}

const gormDB = "gorm.io/gorm.DB"

var transactions = map[string]string{"Begin": "BeginTx", "Beginx": "BeginTxx", "MustBegin": "MustBeginTx"}

// addsContext reports whether form is plain with a context first, and perhaps options last.
func addsContext(plain, form *types.Signature, options bool) bool {
	params := slices.Collect(form.Params().Variables())
	if options && len(params) > 0 {
		params = params[:len(params)-1]
	}
	return len(params) > 0 && isContext(params[0].Type()) && types.Identical(plain.Results(), form.Results()) &&
		types.Identical(plain.Params(), types.NewTuple(params[1:]...))
}
