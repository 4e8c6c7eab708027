package fix

import (
	"go/ast"
	"go/constant"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

// Deadline bounds the calls that the finding stands for, where they are made or
// where they get their context.
func (d *Draft) Deadline(t *model.Trace, call *model.Call) *analysis.SuggestedFix {
	return d.build("Add a timeout", func() bool {
		if d.place != call.Path.LastOwn() && d.try(func() bool { return d.boundCallee(t, call) }) {
			return true
		}
		unbounded := callsWhere(t, func(c *model.Call) bool {
			return c.Bound.Kind == model.Unbounded && (c.Bound.Supplied == d.place || c.Path.LastOwn() == d.place)
		})
		return !slices.ContainsFunc(distinct(unbounded), func(c *model.Call) bool { return !d.boundOperation(t, c.Path.LastOwn()) })
	})
}

func through(t *model.Trace, site model.Site) []*model.Call {
	return callsWhere(t, func(c *model.Call) bool { return slices.Contains(c.Path, site) })
}

// boundCallee puts a deadline on the context that one of the user's functions is
// given, if that function is there to make one call.
func (d *Draft) boundCallee(t *model.Trace, call *model.Call) bool {
	below := through(t, d.place)
	if len(distinct(below)) > 1 || slices.ContainsFunc(t.Servers, func(s *model.Server) bool { return slices.Contains(s.Path, d.place) }) {
		return false
	}
	// A batch may take any time, and a retry should get a limit for each attempt.
	for _, site := range call.Path[slices.Index(call.Path, d.place)+1:] {
		if c := d.find(site); c.Valid() && inLoop(c) {
			return false
		}
	}
	c, expr := d.callAt(d.place)
	if expr == nil {
		return false
	}
	ctx := d.argument(expr, isContext)
	if ctx == nil || d.passesToWorker(c, slices.Index(expr.Args, ctx), maxDepth) {
		return false
	}
	length, ok := d.timeout(t, below)
	return ok && d.boundContext(c, below, duration(length))
}

// boundOperation bounds the call into a library that is at site.
func (d *Draft) boundOperation(t *model.Trace, site model.Site) bool {
	c, expr := d.callAt(site)
	ways := through(t, site)
	length, ok := d.timeout(t, ways)
	if expr == nil || !ok || ways[0].Protocol == model.SQL && d.migrates(c) {
		return false
	}
	limit := duration(length)
	dropping := slices.IndexFunc(ways, lacksContext)
	switch client := d.defaultClient(expr); {
	case client != nil:
		// A client's timeout needs no cancel, so the response may outlive the function.
		timed := code("(&$http.Client{Timeout: %s})", limit)
		if dropping >= 0 && !calls(expr, "Do") {
			live, ok := d.liveContext(c, ways[dropping])
			return ok && d.spellOutRequest(c, timed, live)
		}
		d.replace(client, timed)
		return dropping < 0 || d.passContext(ways[dropping])
	case d.callee(expr) == "net.Dial" && dropping >= 0:
		live, ok := d.liveContext(c, ways[dropping])
		d.splice(expr.Pos(), expr.Lparen+1, code("(&$net.Dialer{Timeout: %s}).DialContext(%s, ", limit, live))
		return ok && len(expr.Args) == 2
	case d.callee(expr) == "net.Dial":
		d.replace(lastName(expr.Fun), "DialTimeout")
		extend(d, expr.Args, expr.Rparen, limit)
		return len(expr.Args) == 2
	case d.callee(expr) == "crypto/tls.Dial":
		// The dialer's timeout covers the handshake.
		d.splice(lastName(expr.Fun).Pos(), expr.Lparen+1, code("DialWithDialer(&$net.Dialer{Timeout: %s}, ", limit))
		return dropping < 0 && len(expr.Args) == 3
	}
	return d.boundContext(c, ways, limit)
}

// maintenance matches SQL that may rightly take hours.
var maintenance = regexp.MustCompile(`(?im)(^|;)\s*(alter\s+table|create\s+(unique\s+)?index|vacuum|reindex|refresh\s+materialized)\b`)

// migrates reports whether the function around c has such SQL.
func (d *Draft) migrates(c cursor) bool {
	return contains(function(c).Node(), func(x ast.Expr) bool {
		v := d.info.Types[x].Value
		return v != nil && v.Kind() == constant.String && maintenance.MatchString(constant.StringVal(v))
	})
}

// defaultClient returns the http of http.Get(url) or the http.DefaultClient of
// http.DefaultClient.Do(req), unless the package configures that client.
func (d *Draft) defaultClient(call *ast.CallExpr) ast.Expr {
	isDefault := func(x ast.Expr) bool {
		obj := d.info.Uses[lastName(x)]
		return obj != nil && obj.Pkg() != nil && obj.Pkg().Path() == "net/http" && obj.Name() == "DefaultClient"
	}
	x := receiver(call)
	if x == nil || !isDefault(x) && !slices.Contains([]string{"net/http.Get", "net/http.Head", "net/http.Post", "net/http.PostForm"}, d.callee(call)) {
		return nil
	}
	if d.editor.changesDefaultClient == nil {
		d.editor.changesDefaultClient = new(bool)
		for c := range d.editor.root.Preorder((*ast.AssignStmt)(nil)) {
			for _, lhs := range c.Node().(*ast.AssignStmt).Lhs {
				if contains(lhs, func(sel *ast.SelectorExpr) bool { return isDefault(sel) }) {
					*d.editor.changesDefaultClient = true
				}
			}
		}
	}
	if *d.editor.changesDefaultClient {
		return nil
	}
	return x
}

// boundContext gives the call at c a context with a deadline.
func (d *Draft) boundContext(c cursor, ways []*model.Call, limit string) bool {
	slot, ok := d.contextSlot(c)
	if !ok {
		return false
	}
	parent := slot.current
	if i := slices.IndexFunc(ways, lacksContext); i >= 0 {
		if slot.empty || d.storesBackground(ways[i]) {
			parent, ok = d.liveContext(c, ways[i])
		} else {
			ok = d.replaceRoot(ways[i])
		}
	}
	// db.QueryRow(query).Scan(&n) is one call.
	for d.yieldsTied(c.Node().(ast.Expr)) && c.ParentEdgeKind() == edge.SelectorExpr_X && c.Parent().ParentEdgeKind() == edge.CallExpr_Fun {
		c = c.Parent().Parent()
	}
	stmt := statement(c)
	if kind := c.ParentEdgeKind(); !ok || !stmt.Valid() || kind == edge.GoStmt_Call || kind == edge.DeferStmt_Call {
		return false
	}
	ctx, cancel := d.declare(c, "ctx", "callCtx"), d.declare(c, "cancel", "cancelCall")
	derive := code("%s, %s := $context.WithTimeout(%s, %s)", ctx, cancel, parent, limit)
	holds := d.yieldsTied(c.Node().(ast.Expr))
	switch first := runsFirst(c, stmt) && (slot.arg == nil || d.movable(slot.arg, stmt.Node().Pos())); {
	case first && !inLoop(c) && !d.escapes(c, maxDepth):
		d.before(stmt, code("%s\ndefer %s()", derive, cancel))
	case holds:
		return false
	case first && (is[*ast.AssignStmt](stmt.Node()) || is[*ast.ExprStmt](stmt.Node())):
		d.before(stmt, derive)
		d.after(stmt.Node().End(), cancel+"()")
	default:
		d.enclose(c.Node().(ast.Expr), code("%s\ndefer %s()", derive, cancel))
	}
	slot.fill(ctx)
	return true
}

// runsFirst reports whether stmt evaluates c at its start, and once.
func runsFirst(c, stmt cursor) bool {
	for ; c != stmt; c = c.Parent() {
		switch c.ParentEdgeKind() {
		case edge.IfStmt_Else, edge.CaseClause_List, edge.CommClause_Comm, edge.LabeledStmt_Stmt, edge.ForStmt_Cond, edge.ForStmt_Post:
			return false
		}
	}
	return true
}

// enclose turns x into func() T { statements; return x }().
func (d *Draft) enclose(x ast.Expr, statements string) {
	var results []string
	for _, t := range d.resultTypes(x) {
		results = append(results, d.typeName(t))
	}
	if results == nil {
		d.wrap(x, code("func() {\n%s\n", statements), "\n}()")
		return
	}
	d.wrap(x, code("func() (%s) {\n%s\nreturn ", strings.Join(results, ", "), statements), "\n}()")
}
