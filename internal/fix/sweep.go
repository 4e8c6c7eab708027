package fix

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
)

// sweep removes the variables and imports that the edits leave unused. It fails
// where that takes more than deleting statements without effects.
func (d *Draft) sweep() bool {
	var imports []*types.PkgName
	seen := map[types.Object]bool{}
	// Each removal is one more edit, and may leave more unused.
	for i := 0; i < len(d.edits); i++ {
		e := d.edits[i]
		around, ok := d.editor.root.FindByPos(e.pos, e.end)
		if !ok || e.pos == e.end {
			continue
		}
		for c := range around.Preorder((*ast.Ident)(nil)) {
			if !e.covers(c.Node()) {
				continue
			}
			switch obj := d.info.Uses[c.Node().(*ast.Ident)].(type) {
			case *types.PkgName:
				if !slices.Contains(imports, obj) {
					imports = append(imports, obj)
				}
			case *types.Var:
				if obj.Kind() != types.LocalVar || seen[obj] {
					continue
				}
				edits := len(d.edits)
				if !d.dropVariable(obj) {
					return false
				}
				seen[obj] = len(d.edits) > edits
			}
		}
	}
	return !slices.ContainsFunc(imports, func(name *types.PkgName) bool { return !d.dropImport(name) })
}

// dropVariable removes v if nothing reads it any more.
func (d *Draft) dropVariable(v *types.Var) bool {
	def := d.definer(v)
	if d.mentions(v.Name()) || cut(d.edits, def.Node()) {
		return true
	}
	dead, shared := []ast.Node{}, false
	for use := range d.uses(v) {
		switch stmt := d.upkeep(use, v); {
		case cut(d.edits, use.Node()):
		case cut(d.file.edits, use.Node()):
			shared = true
		case stmt == nil:
			return true
		case !slices.Contains(dead, stmt):
			dead = append(dead, stmt)
		}
	}
	first := d.upkeep(def, v)
	if first == nil || shared {
		return false
	}
	for _, stmt := range append(dead, first) {
		d.remove(stmt)
	}
	return true
}

// upkeep returns the outermost statement around c that does nothing but maintain v.
func (d *Draft) upkeep(c cursor, v *types.Var) (stmt ast.Node) {
	for around := range c.Enclosing() {
		if s, ok := around.Node().(ast.Stmt); ok && listed(around) && d.maintains(s, v) {
			stmt = s
		}
	}
	return stmt
}

func (d *Draft) maintains(stmt ast.Stmt, v *types.Var) bool {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt: // delay *= 2
		return len(stmt.Lhs) == 1 && d.variable(stmt.Lhs[0]) == v && d.pure(stmt.Rhs[0])
	case *ast.IncDecStmt:
		return d.variable(stmt.X) == v
	case *ast.DeclStmt: // var delay = time.Second
		specs := stmt.Decl.(*ast.GenDecl).Specs
		return len(specs) == 1 && d.pure(stmt) &&
			contains(stmt, func(s *ast.ValueSpec) bool { return len(s.Names) == 1 && d.variable(s.Names[0]) == v })
	case *ast.IfStmt: // if delay > limit { delay = limit }
		return stmt.Init == nil && stmt.Else == nil && d.pure(stmt.Cond) && len(stmt.Body.List) == 1 && d.maintains(stmt.Body.List[0], v)
	case *ast.DeferStmt: // defer ticker.Stop()
		return d.callee(stmt.Call) == "time.Ticker.Stop" && d.variable(receiver(stmt.Call)) == v
	}
	return false
}

// harmless lists the functions, and whole packages, whose calls can be left out.
var harmless = []string{
	"math", "math/rand", "math/rand/v2", "context.Background", "context.TODO", "time.NewTicker",
	"bytes.NewReader", "bytes.NewBuffer", "bytes.NewBufferString", "strings.NewReader", "net/http.Request.Context",
}

// pure reports whether evaluating n has no effect on the rest of the program.
func (d *Draft) pure(n ast.Node) bool {
	return !contains(n, func(u *ast.UnaryExpr) bool { return u.Op == token.ARROW }) && !contains(n, func(call *ast.CallExpr) bool {
		if fn := d.static(call); fn != nil {
			return !slices.Contains(harmless, fn.Pkg().Path()) && !slices.Contains(harmless, d.callee(call))
		}
		return !d.info.Types[call.Fun].IsType() && !slices.Contains([]string{"min", "max", "len"}, d.callee(call))
	})
}

// cut reports whether one of the edits takes n away.
func cut(edits []edit, n ast.Node) bool {
	return slices.ContainsFunc(edits, func(e edit) bool { return e.covers(n) })
}

// mentions reports whether the new text uses a name, other than as a selector.
func (d *Draft) mentions(name string) bool {
	return slices.ContainsFunc(d.edits, func(e edit) bool {
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", -1, len(e.text)), []byte(e.text), nil, 0)
		for previous := token.ILLEGAL; previous != token.EOF; {
			_, tok, lit := s.Scan()
			if tok == token.IDENT && lit == name && previous != token.PERIOD {
				return true
			}
			previous = tok
		}
		return false
	})
}
