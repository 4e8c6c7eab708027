package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/resilint/resilint/internal/model"
)

// A cursor that is not Valid stands for "none".
type cursor = inspector.Cursor

// find returns the innermost node at a site of the package.
func (d *Draft) find(site model.Site) cursor {
	pos := site.Pos(d.editor.pass.Pkg.Path())
	if !pos.IsValid() {
		return cursor{}
	}
	c, _ := d.editor.root.FindByPos(pos, pos+1)
	return c
}

// callAt returns the call whose last name is at site.
func (d *Draft) callAt(site model.Site) (cursor, *ast.CallExpr) {
	for c := d.find(site); c.Valid(); c = c.Parent() {
		switch c.ParentEdgeKind() {
		case edge.CallExpr_Fun:
			return c.Parent(), c.Parent().Node().(*ast.CallExpr)
		case edge.SelectorExpr_Sel, edge.IndexExpr_X, edge.IndexListExpr_X, edge.ParenExpr_X:
		default:
			return cursor{}, nil
		}
	}
	return cursor{}, nil
}

// literalAt returns the composite literal that starts at site, with or without an &.
func (d *Draft) literalAt(site model.Site) (cursor, *ast.CompositeLit) {
	c := d.find(site)
	if c.Valid() && is[*ast.UnaryExpr](c.Node()) {
		c = c.ChildAt(edge.UnaryExpr_X, -1)
	}
	for ; c.Valid(); c = c.Parent() {
		if lit, ok := c.Node().(*ast.CompositeLit); ok {
			return c, lit
		}
		if kind := c.ParentEdgeKind(); kind != edge.CompositeLit_Type && kind != edge.SelectorExpr_X && kind != edge.SelectorExpr_Sel {
			break
		}
	}
	return cursor{}, nil
}

// cursorOf returns the cursor of a node of the package.
func (d *Draft) cursorOf(n ast.Node) cursor {
	c, _ := d.editor.root.FindByPos(n.Pos(), n.End())
	for c.Node() != n {
		c = c.Parent()
	}
	return c
}

func is[N ast.Node](n ast.Node) bool {
	_, ok := n.(N)
	return ok
}

// all yields the nodes of one type in n.
func all[N ast.Node](n ast.Node) iter.Seq[N] {
	return func(yield func(N) bool) {
		for n := range ast.Preorder(n) {
			if n, ok := n.(N); ok && !yield(n) {
				return
			}
		}
	}
}

func contains[N ast.Node](n ast.Node, match func(N) bool) bool {
	for n := range all[N](n) {
		if match(n) {
			return true
		}
	}
	return false
}

func has[N ast.Node](n ast.Node) bool { return contains(n, func(N) bool { return true }) }

func within(pos token.Pos, n ast.Node) bool { return n.Pos() <= pos && pos < n.End() }

func innermost(c cursor, kinds ...ast.Node) cursor {
	for c := range c.Enclosing(kinds...) {
		return c
	}
	return cursor{}
}

// function returns the function literal or declaration around c, or else the file.
func function(c cursor) cursor {
	return innermost(c, (*ast.FuncLit)(nil), (*ast.FuncDecl)(nil), (*ast.File)(nil))
}

// declaration returns the top-level declaration around c.
func declaration(c cursor) ast.Node {
	for c.ParentEdgeKind() != edge.File_Decls {
		c = c.Parent()
	}
	return c.Node()
}

// bodyOf returns the body of a function, or nil.
func bodyOf(fn cursor) *ast.BlockStmt {
	switch fn := fn.Node().(type) {
	case *ast.FuncLit:
		return fn.Body
	case *ast.FuncDecl:
		return fn.Body
	}
	return nil
}

func (d *Draft) signature(fn cursor) *types.Signature {
	switch fn := fn.Node().(type) {
	case *ast.FuncLit:
		return d.info.TypeOf(fn).(*types.Signature)
	case *ast.FuncDecl:
		return d.info.Defs[fn.Name].(*types.Func).Signature()
	}
	return new(types.Signature)
}

// listed reports whether c is one in a list of statements, so that more can go beside it.
func listed(c cursor) bool {
	if !c.Valid() || is[*ast.CaseClause](c.Node()) || is[*ast.CommClause](c.Node()) {
		return false
	}
	kind := c.ParentEdgeKind()
	return kind == edge.BlockStmt_List || kind == edge.CaseClause_Body || kind == edge.CommClause_Body
}

// statement returns the listed statement of its own function that c is part of.
func statement(c cursor) cursor {
	for around := range c.Enclosing() {
		if listed(around) {
			return around
		} else if around != c && is[*ast.FuncLit](around.Node()) {
			break
		}
	}
	return cursor{}
}

// inLoop reports whether c may run many times in one call of its function.
func inLoop(c cursor) bool {
	fn := function(c)
	loop := innermost(c, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil))
	return loop.Valid() && fn.Contains(loop) || contains(fn.Node(), func(b *ast.BranchStmt) bool { return b.Tok == token.GOTO })
}

// static returns the function or method that call names, if it is in a package.
func (d *Draft) static(call *ast.CallExpr) *types.Func {
	if fn, ok := typeutil.Callee(d.info, call).(*types.Func); ok && fn.Pkg() != nil {
		return fn
	}
	return nil
}

// callee names what x calls: "net/http.Get", "net/http.Client.Do" or "len". It is
// empty if x is anything else.
func (d *Draft) callee(x ast.Expr) string {
	call, ok := ast.Unparen(x).(*ast.CallExpr)
	if !ok {
		return ""
	}
	if builtin, ok := typeutil.Callee(d.info, call).(*types.Builtin); ok {
		return builtin.Name()
	}
	fn := d.static(call)
	if fn == nil {
		return ""
	}
	if recv := fn.Signature().Recv(); recv != nil && namedOf(recv.Type()) != nil {
		return fn.Pkg().Path() + "." + namedOf(recv.Type()).Name() + "." + fn.Name()
	}
	return fn.Pkg().Path() + "." + fn.Name()
}

// receiver returns the x of x.f(), or nil.
func receiver(call *ast.CallExpr) ast.Expr {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
		return sel.X
	}
	return nil
}

// lastName returns the f of f, x.f and x.f[T], or nil.
func lastName(x ast.Expr) *ast.Ident {
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		return x
	case *ast.SelectorExpr:
		return x.Sel
	case *ast.IndexExpr:
		return lastName(x.X)
	}
	return nil
}

// calls reports whether call is of a method with one of the names.
func calls(call *ast.CallExpr, methods ...string) bool {
	return receiver(call) != nil && slices.Contains(methods, lastName(call.Fun).Name)
}
