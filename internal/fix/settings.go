package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

// A setup is the code that makes and configures a library's struct.
type setup struct {
	made    cursor            // the literal, the call, or the name in var x T
	literal *ast.CompositeLit // nil unless it is made by one
	holder  ast.Expr          // what it is assigned to; may be nil
}

func newSetup(made cursor) setup {
	s := setup{made: made}
	s.literal, _ = made.Node().(*ast.CompositeLit)
	if made.ParentEdgeKind() == edge.ValueSpec_Names {
		s.holder = made.Node().(*ast.Ident)
	} else if to := targets(made); to != nil && types.ExprString(to[0]) != "_" {
		s.holder = to[0]
	}
	return s
}

// setupAt returns the setup of the struct that is made at site.
func (d *Draft) setupAt(site model.Site) (setup, bool) {
	if c, call := d.callAt(site); call != nil {
		return newSetup(c), true
	}
	if c, lit := d.literalAt(site); lit != nil {
		return newSetup(c), true
	}
	c := d.find(site)
	if !c.Valid() || !is[*ast.Ident](c.Node()) || d.variable(c.Node().(*ast.Ident)) == nil {
		return setup{}, false
	}
	// A variable is the site of the struct that it holds.
	if value := d.initializer(d.variable(c.Node().(*ast.Ident))); value != nil {
		return newSetup(d.cursorOf(value)), is[*ast.CompositeLit](value)
	}
	return newSetup(c), c.ParentEdgeKind() == edge.ValueSpec_Names
}

// setting returns the value that a field is given last before the struct is used, or nil.
func (d *Draft) setting(s setup, field string) (value ast.Expr) {
	if s.literal != nil {
		value = fieldOf(s.literal, field)
	}
	if s.holder == nil {
		return value
	}
	for n := range ast.Preorder(function(s.made).Node()) {
		if call, ok := n.(*ast.CallExpr); ok && call.Pos() > s.made.Node().Pos() && d.equal(receiver(call), s.holder) && slices.ContainsFunc(d.resultTypes(call), isError) {
			break
		}
		// client.Timeout = value
		assign, ok := n.(*ast.AssignStmt)
		if !ok {
			continue
		}
		for i, lhs := range assign.Lhs {
			sel, ok := lhs.(*ast.SelectorExpr)
			if ok && len(assign.Lhs) == len(assign.Rhs) && assign.Pos() > s.made.Node().Pos() && sel.Sel.Name == field && d.equal(sel.X, s.holder) {
				value = assign.Rhs[i]
			}
		}
	}
	return value
}

func fieldOf(lit *ast.CompositeLit, field string) ast.Expr {
	for _, elt := range lit.Elts {
		if kv, ok := elt.(*ast.KeyValueExpr); ok && is[*ast.Ident](kv.Key) && kv.Key.(*ast.Ident).Name == field {
			return kv.Value
		}
	}
	return nil
}

// set gives a value to a field that is zero or has a constant that will not do.
func (d *Draft) set(s setup, field, value string) bool {
	if old := d.setting(s, field); old != nil {
		d.override(old, value)
		return true
	}
	switch made := s.made.Node().(type) {
	case *ast.CompositeLit:
		extend(d, made.Elts, made.Rbrace, field+": "+value)
		return len(made.Elts) == 0 || is[*ast.KeyValueExpr](made.Elts[0])
	case *ast.Ident: // var client http.Client
		spec := s.made.Parent().Node().(*ast.ValueSpec)
		if len(spec.Names) > 1 || spec.Values != nil {
			return false
		}
		d.wrap(spec.Type, "= ", "{"+field+": "+value+"}")
		return true
	case *ast.CallExpr:
		if d.callee(made) == "new" && d.info.Types[made.Args[0]].IsType() {
			d.replace(made, code("(&%s{%s: %s})", d.text(made.Args[0]), field, value))
			return true
		}
	}
	return d.store(s, field, value)
}

// override replaces a constant. Any other value is a setting, which stays in force unless it is zero.
func (d *Draft) override(old ast.Expr, value string) {
	if d.info.Types[old].Value != nil {
		d.replace(old, value)
		return
	}
	d.wrap(old, code("$cmp.Or("), ", "+value+")")
	d.failed = d.failed || !d.since("go1.22")
}

// store assigns to a field, or a chain of them, as soon as the struct is made.
func (d *Draft) store(s setup, field, value string) bool {
	stmt := statement(s.made)
	if s.holder == nil || len(targets(s.made)) > 1 || !stmt.Valid() || !is[*ast.AssignStmt](stmt.Node()) && !is[*ast.DeclStmt](stmt.Node()) {
		return false
	}
	if _, ok := d.info.TypeOf(s.holder).Underlying().(*types.Interface); ok || !d.pure(s.holder) {
		return false
	}
	d.after(stmt.Node().End(), code("%s.%s = %s", d.text(s.holder), field, value))
	return true
}
