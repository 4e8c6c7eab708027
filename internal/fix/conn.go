package fix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// ConnDeadline sets a deadline on a connection before each exchange on it.
func (d *Draft) ConnDeadline(t *model.Trace, call *model.Call) *analysis.SuggestedFix {
	return d.build("Set a deadline on the connection", func() bool {
		users := callsWhere(t, func(c *model.Call) bool {
			return c == call || c.Protocol == model.Socket && c.Client.IsValid() && c.Client == call.Client
		})
		users = slices.DeleteFunc(users, func(c *model.Call) bool { return c.Bound.Kind == model.Limited })
		length, ok := d.timeout(t, users)
		if !ok {
			return false
		}
		var set []cursor // the statements that have a deadline before them
		for _, user := range users {
			stmt, conn := d.connection(user.Path)
			if conn == nil || d.relays(stmt, conn) {
				return false
			}
			if slices.ContainsFunc(set, func(s cursor) bool { return precedes(s, stmt) && !inLoop(stmt) || s == stmt }) {
				continue
			}
			set = append(set, stmt)
			text := code("_ = %s.SetDeadline($time.Now().Add(%s))", d.text(conn), duration(length))
			// A deadline stays in force, also for whoever uses the connection next.
			if !d.closes(function(stmt), conn) {
				if inLoop(stmt) {
					return false
				}
				text += code("\ndefer %s.SetDeadline($time.Time{})", d.text(conn))
			}
			d.before(stmt, text)
		}
		return true
	})
}

// precedes reports whether the statement a runs before b, whenever b does.
func precedes(a, b cursor) bool {
	return a.Parent().Contains(b) && a.Node().Pos() <= b.Node().Pos() && function(a) == function(b)
}

// connection returns the innermost statement on a path that has the connection at hand.
func (d *Draft) connection(path model.Path) (cursor, ast.Expr) {
	for _, site := range slices.Backward(path) {
		c, call := d.callAt(site)
		if call == nil || !d.file.holds(call.Pos()) {
			continue
		}
		stmt := statement(c)
		if conn := d.connectionIn(call, maxDepth); conn != nil && stmt.Valid() && d.movable(conn, stmt.Node().Pos()) {
			if is[*ast.GoStmt](stmt.Node()) || is[*ast.DeferStmt](stmt.Node()) {
				break
			}
			return stmt, conn
		}
	}
	return cursor{}, nil
}

// connectionIn finds the conn in conn.Read(b), io.ReadFull(conn, b), and r.ReadByte()
// after r := bufio.NewReader(conn).
func (d *Draft) connectionIn(x ast.Expr, depth int) ast.Expr {
	if x == nil || depth == 0 {
		return nil
	}
	call, ok := x.(*ast.CallExpr)
	if !ok {
		if member(d.info.TypeOf(x), "SetDeadline") != nil && !has[*ast.CallExpr](x) {
			return x
		}
		if v := d.variable(x); v != nil && tied(v.Type()) {
			return d.connectionIn(d.initializer(v), depth-1)
		}
		// c.reader.ReadByte(), beside c.conn
		return d.connectionBeside(x)
	}
	for _, operand := range append([]ast.Expr{receiver(call)}, call.Args...) {
		if conn := d.connectionIn(operand, depth-1); conn != nil {
			return conn
		}
	}
	return nil
}

// connectionBeside returns a field of the same struct that the function uses as a connection, or nil.
func (d *Draft) connectionBeside(x ast.Expr) ast.Expr {
	field, ok := x.(*ast.SelectorExpr)
	if !ok || !tied(d.info.TypeOf(x)) {
		return nil
	}
	for other := range all[*ast.SelectorExpr](function(d.cursorOf(x)).Node()) {
		if d.equal(other.X, field.X) && member(d.info.TypeOf(other), "SetDeadline") != nil {
			return other
		}
	}
	return nil
}

// closes reports whether fn has defer conn.Close().
func (d *Draft) closes(fn cursor, conn ast.Expr) bool {
	return contains(fn.Node(), func(s *ast.DeferStmt) bool { return calls(s.Call, "Close") && d.equal(receiver(s.Call), conn) })
}

// relays reports whether the function of stmt copies from or to conn, or shares it
// with a goroutine. Either may take any time.
func (d *Draft) relays(stmt cursor, conn ast.Expr) bool {
	uses := func(n ast.Node) bool { return contains(n, func(x ast.Expr) bool { return d.equal(x, conn) }) }
	fn := function(stmt).Node()
	return contains(fn, func(s *ast.GoStmt) bool { return uses(s) }) || contains(fn, func(call *ast.CallExpr) bool {
		return (d.callee(call) == "io.Copy" || d.callee(call) == "io.CopyBuffer") && uses(call)
	})
}
