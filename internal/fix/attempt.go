package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

// A step is one call on the way to the network, and the variables that get its results.
type step struct {
	call      cursor
	err, resp *types.Var // either may be nil
}

func (d *Draft) newStep(c cursor) step {
	s := step{call: c}
	// The step of db.QueryRow(query).Scan(&n) is the Scan.
	for s.call.ParentEdgeKind() == edge.SelectorExpr_X && s.call.Parent().ParentEdgeKind() == edge.CallExpr_Fun {
		s.call = s.call.Parent().Parent()
	}
	for _, to := range targets(s.call) {
		switch v := d.variable(to); {
		case v == nil:
		case isError(v.Type()):
			s.err = v
		case isResponse(v.Type()):
			s.resp = v
		}
	}
	return s
}

// steps returns the steps at the sites, as far as they are in the package.
func (d *Draft) steps(path model.Path) (steps []step, complete bool) {
	for _, site := range path[:slices.Index(path, path.LastOwn())+1] {
		c, call := d.callAt(site)
		if call == nil {
			return steps, false
		}
		steps = append(steps, d.newStep(c))
	}
	return steps, true
}

// tail reports whether the step is return f().
func (s step) tail() bool {
	ret, ok := s.call.Parent().Node().(*ast.ReturnStmt)
	return ok && len(ret.Results) == 1
}

func isResponse(t types.Type) bool { return isType(t, "net/http.Response", restyPath+".Response") }

func isResty(resp *types.Var) bool { return isType(resp.Type(), restyPath+".Response") }

// statusOf spells the status of a response.
func statusOf(resp *types.Var) string {
	if isResty(resp) {
		return resp.Name() + ".StatusCode()"
	}
	return resp.Name() + ".StatusCode"
}

// A loop is a retry that is written by hand.
type loop struct {
	head    cursor // the for or labelled statement, or the recursive call
	body    cursor // the block that is run for each attempt
	attempt step
	below   model.Path // the way from the attempt to the network
	ongoing bool       // see model.Retry
}

func (d *Draft) loopOf(call *model.Call, retry *model.Retry) (loop, bool) {
	l := loop{head: d.find(retry.Path.Last()), ongoing: retry.Ongoing}
	if !l.head.Valid() {
		return l, false
	}
	if l.head.ParentEdgeKind() == edge.LabeledStmt_Label {
		l.head = l.head.Parent()
	}
	switch head := l.head.Node().(type) {
	case *ast.ForStmt:
		l.body = l.head.Child(head.Body)
	case *ast.RangeStmt:
		l.body = l.head.Child(head.Body)
	case *ast.LabeledStmt:
		l.body = l.head.Parent()
	default:
		if l.head, _ = d.callAt(retry.Path.Last()); !l.head.Valid() || retry.Form != model.FormRecursion {
			return l, false
		}
		fn := function(l.head)
		l.body = fn.Child(bodyOf(fn))
	}
	inside := func(c cursor) bool {
		return c.Valid() && (l.body.Contains(c) || l.isFor() && l.head.Contains(c)) && function(c) == function(l.body) && c != l.head
	}
	for i, site := range call.Path {
		if c, _ := d.callAt(site); inside(c) {
			l.attempt, l.below = d.newStep(c), call.Path[i+1:]
			return l, is[*ast.BlockStmt](l.body.Node())
		}
	}
	// The path of a call ends above the transports and interceptors that it runs.
	for c := range l.body.Preorder((*ast.CallExpr)(nil)) {
		next := c.Node().(*ast.CallExpr)
		if inside(c) && (calls(next, "RoundTrip") || isType(d.info.TypeOf(next.Fun), "google.golang.org/grpc.UnaryInvoker")) {
			l.attempt = d.newStep(c)
			return l, is[*ast.BlockStmt](l.body.Node())
		}
	}
	return l, false
}

func (l loop) isFor() bool {
	return is[*ast.ForStmt](l.head.Node()) || is[*ast.RangeStmt](l.head.Node())
}

// start returns the statement above which a variable for all attempts goes.
func (l loop) start() cursor { return statement(l.head) }

// repeats reports whether a statement starts the next attempt.
func (d *Draft) repeats(l loop, stmt cursor) bool {
	branch, ok := stmt.Node().(*ast.BranchStmt)
	switch {
	case is[*ast.CallExpr](l.head.Node()):
		return stmt == statement(l.head)
	case !ok || branch.Tok != token.CONTINUE && branch.Tok != token.GOTO:
		return false
	case branch.Label != nil:
		return d.info.Uses[branch.Label].Pos() == l.start().Node().Pos()
	}
	return innermost(stmt, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)) == l.head
}

// index returns the loop's own count of attempts, if it has one that starts at 0 or 1.
func (d *Draft) index(l loop) (v *types.Var, first int64) {
	steps := 0
	switch head := l.head.Node().(type) {
	case *ast.RangeStmt: // for i := range n
		if head.Key != nil && head.Tok == token.DEFINE && !is[*ast.FuncLit](head.X) && isInteger(d.info.TypeOf(head.X)) {
			v = d.variable(head.Key)
		}
	case *ast.ForStmt: // for i := 0; ...; i++
		post, ok := head.Post.(*ast.IncDecStmt)
		init, ok2 := head.Init.(*ast.AssignStmt)
		if !ok || !ok2 || post.Tok != token.INC || !d.equal(post.X, init.Lhs[0]) {
			break
		}
		if n, ok := d.integer(init.Rhs[0]); ok && (n == 0 || n == 1) {
			v, first, steps = d.variable(post.X), n, 1
		}
	}
	if v == nil || len(slices.Collect(d.writes(v))) != steps {
		return nil, 0
	}
	return v, first
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}

// counts reports whether x refers to a number that changes from one attempt to the next.
func (d *Draft) counts(l loop, x ast.Node) bool {
	region := l.body
	if l.isFor() {
		region = l.head
	}
	return contains(x, func(id *ast.Ident) bool {
		v := d.variable(id)
		if v == nil || v.IsField() || !isInteger(v.Type()) {
			return false
		}
		if call, ok := l.head.Node().(*ast.CallExpr); ok {
			return slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return is[*ast.BinaryExpr](arg) && d.refersTo(arg, v) })
		}
		if def := d.definer(v); def.Valid() && def.Parent() == l.head {
			return true
		}
		return slices.ContainsFunc(slices.Collect(d.writes(v)), func(use cursor) bool {
			assign, ok := use.Parent().Node().(*ast.AssignStmt)
			return region.Contains(use) && (!ok || assign.Tok != token.DEFINE && (assign.Tok != token.ASSIGN || d.refersTo(assign.Rhs[0], v)))
		})
	})
}

// giveUp spells a return of err from inside the loop, if that skips nothing but the
// report of the failure.
func (d *Draft) giveUp(l loop, err string) (string, bool) {
	for c := range function(l.body).Preorder((*ast.CallExpr)(nil)) {
		if calls(c.Node().(*ast.CallExpr), "Unlock", "RUnlock") && !innermost(c, (*ast.DeferStmt)(nil)).Valid() {
			return "", false
		}
	}
	// A loop that does not return already may count on the code below it.
	if !has[*ast.ReturnStmt](l.body.Node()) {
		next, ok := l.start().NextSibling()
		if !ok {
			return "", false
		}
		check, isIf := next.Node().(*ast.IfStmt)
		if !is[*ast.ReturnStmt](next.Node()) && (!isIf || !has[*ast.ReturnStmt](check.Body)) {
			return "", false
		}
	}
	return d.returning(l.body, err)
}
