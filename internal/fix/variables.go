package fix

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ast/edge"
)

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
