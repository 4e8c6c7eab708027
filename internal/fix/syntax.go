package fix

import (
	"go/ast"
	"go/constant"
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

// variable returns the variable that x names, or nil.
func (d *Draft) variable(x ast.Expr) *types.Var {
	id, ok := ast.Unparen(x).(*ast.Ident)
	if !ok || id.Name == "_" {
		return nil
	}
	v, _ := d.info.ObjectOf(id).(*types.Var)
	return v
}

func (d *Draft) refersTo(n ast.Node, v *types.Var) bool {
	return v != nil && contains(n, func(id *ast.Ident) bool { return d.info.ObjectOf(id) == v })
}

// definer returns the identifier that declares an object of the package.
func (d *Draft) definer(obj types.Object) cursor {
	if obj.Pkg() != d.editor.pass.Pkg {
		return cursor{}
	}
	c, _ := d.editor.root.FindByPos(obj.Pos(), obj.Pos()+1)
	return c
}

// uses yields the identifiers that refer to an object of the package.
func (d *Draft) uses(obj types.Object) iter.Seq[cursor] {
	scope := d.editor.root
	if def := d.definer(obj); def.Valid() && obj.Parent() != nil && obj.Parent() != obj.Pkg().Scope() {
		scope = function(def)
	}
	return func(yield func(cursor) bool) {
		for c := range scope.Preorder((*ast.Ident)(nil)) {
			if d.info.Uses[c.Node().(*ast.Ident)] == obj && !yield(c) {
				return
			}
		}
	}
}

// initializer returns the x of v := x, v, err := x or var v = x. It is nil if there is none.
func (d *Draft) initializer(obj types.Object) ast.Expr {
	def := d.definer(obj)
	if !def.Valid() {
		return nil
	}
	var values []ast.Expr
	switch parent := def.Parent().Node().(type) {
	case *ast.AssignStmt:
		values = parent.Rhs
	case *ast.ValueSpec:
		values = parent.Values
	}
	if len(values) == 0 {
		return nil
	}
	return values[min(def.ParentEdgeIndex(), len(values)-1)]
}

// writes yields the uses of v that may change it.
func (d *Draft) writes(v *types.Var) iter.Seq[cursor] {
	return func(yield func(cursor) bool) {
		for use := range d.uses(v) {
			kind := use.ParentEdgeKind()
			address := kind == edge.UnaryExpr_X && use.Parent().Node().(*ast.UnaryExpr).Op == token.AND
			if (address || kind == edge.AssignStmt_Lhs || kind == edge.IncDecStmt_X) && !yield(use) {
				return
			}
		}
	}
}

// valueOf looks through a variable that is set only once.
func (d *Draft) valueOf(x ast.Expr) ast.Expr {
	if v := d.variable(x); v != nil && !v.Exported() && d.initializer(v) != nil && slices.Collect(d.writes(v)) == nil {
		return ast.Unparen(d.initializer(v))
	}
	return ast.Unparen(x)
}

// targets returns what the results of c are assigned to, or nil.
func targets(c cursor) []ast.Expr {
	if c.ParentEdgeKind() == edge.UnaryExpr_X {
		c = c.Parent()
	}
	var names, values []ast.Expr
	switch c.ParentEdgeKind() {
	case edge.AssignStmt_Rhs:
		assign := c.Parent().Node().(*ast.AssignStmt)
		names, values = assign.Lhs, assign.Rhs
	case edge.ValueSpec_Values:
		spec := c.Parent().Node().(*ast.ValueSpec)
		values = spec.Values
		for _, name := range spec.Names {
			names = append(names, name)
		}
	}
	if len(values) > 1 {
		return names[c.ParentEdgeIndex():][:1]
	}
	return names
}

// functionOf returns the literal or declaration of the function that x stands for.
func (d *Draft) functionOf(x ast.Expr) cursor {
	x = d.valueOf(x)
	if is[*ast.FuncLit](x) {
		return d.cursorOf(x)
	}
	if fn, ok := d.info.Uses[lastName(x)].(*types.Func); ok {
		if def := d.definer(fn.Origin()); def.Valid() && bodyOf(def.Parent()) != nil {
			return def.Parent()
		}
	}
	return cursor{}
}

// integer returns the value of a constant.
func (d *Draft) integer(x ast.Expr) (int64, bool) {
	if v := d.info.Types[x].Value; v != nil && constant.ToInt(v).Kind() == constant.Int {
		return constant.Int64Val(constant.ToInt(v))
	}
	return 0, false
}

// equal reports whether a and b are the same variable or chain of fields.
func (d *Draft) equal(a, b ast.Expr) bool {
	x, ok1 := ast.Unparen(a).(*ast.SelectorExpr)
	y, ok2 := ast.Unparen(b).(*ast.SelectorExpr)
	if ok1 && ok2 {
		return x.Sel.Name == y.Sel.Name && d.equal(x.X, y.X)
	}
	return d.variable(a) != nil && d.variable(a) == d.variable(b)
}
