package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

// PassContext has the call get the live context.
func (d *Draft) PassContext(call *model.Call) *analysis.SuggestedFix {
	return d.build("Pass on the caller's context", func() bool {
		// The attempts would have to fit the caller's deadline.
		outer, own := model.Shortest(call.Live.Limits), model.Shortest(call.Limits)
		if outer != nil && own != nil && own.Length > outer.Length/attempts(call) {
			return false
		}
		return d.passContext(call)
	})
}

func dropsContext(c *model.Call) bool { return c.Live != nil && c.Live.Passed == model.Fault }

// lacksContext reports whether a call has no limit, and drops a live context as well.
func lacksContext(c *model.Call) bool { return c.Bound.Kind == model.Unbounded && dropsContext(c) }

func (d *Draft) passContext(call *model.Call) bool {
	if call.Live.Instead.Own && !call.Live.Stored {
		return d.replaceRoot(call)
	}
	c, expr := d.callAt(call.Path.LastOwn())
	if expr == nil {
		return false
	}
	live, ok := d.liveContext(c, call)
	if !ok || call.Live.Instead.Own && !d.storesBackground(call) {
		return false
	}
	switch d.callee(expr) {
	case "net/http.Client.Get", "net/http.Client.Head", "net/http.Client.Post", "net/http.Client.PostForm":
		return d.spellOutRequest(c, d.text(receiver(expr)), live)
	case "net.DialTimeout":
		if len(expr.Args) != 3 {
			return false
		}
		d.replace(expr, code("(&$net.Dialer{Timeout: %s}).DialContext(%s, %s)", d.text(expr.Args[2]), live, d.source(expr.Args[0].Pos(), expr.Args[1].End())))
		return true
	}
	if req := d.argument(expr, isRequest); req != nil && d.try(func() bool { return d.passToRequest(req, call) }) {
		return true
	}
	slot, ok := d.contextSlot(c)
	if ok && (slot.empty || slot.arg != nil && (!isContext(d.info.TypeOf(slot.arg)) || d.storesBackground(call))) {
		slot.fill(live)
		return true
	}
	return false
}

// storesBackground reports whether the call gets a stored context that never ends, so
// that nothing is lost by replacing it.
func (d *Draft) storesBackground(call *model.Call) bool {
	c, root := d.callAt(call.Live.Instead)
	return call.Live.Stored && root != nil && d.isBackground(root) && c.ParentEdgeKind() != edge.CallExpr_Args
}

// passToRequest gives a request the live context where the code makes it, or means to.
func (d *Draft) passToRequest(req ast.Expr, call *model.Call) bool {
	// req.WithContext(ctx), with the result dropped
	for c := range function(d.cursorOf(req)).Preorder((*ast.CallExpr)(nil)) {
		with := c.Node().(*ast.CallExpr)
		if c.ParentEdgeKind() == edge.ExprStmt_X && with.Pos() < req.Pos() && d.callee(with) == "net/http.Request.WithContext" && d.equal(receiver(with), req) {
			d.insert(with.Pos(), d.text(req)+" = ")
			return true
		}
	}
	made, ok := d.valueOf(req).(*ast.CallExpr)
	if !ok || d.callee(made) != "net/http.NewRequest" || len(made.Args) != 3 {
		return false
	}
	live, ok := d.liveContext(d.cursorOf(made), call)
	d.splice(lastName(made.Fun).Pos(), made.Lparen+1, "NewRequestWithContext("+live+", ")
	return ok
}

// replaceRoot derives a call's context from the live one, not from Background.
func (d *Draft) replaceRoot(call *model.Call) bool {
	c, root := d.callAt(call.Live.Instead)
	if root == nil || !d.isBackground(root) || call.Live.Stored {
		return false
	}
	live, ok := d.liveContext(c, call)
	if !ok {
		return false
	}
	// What else gets the context would end with the caller too.
	for around := c; is[*ast.CallExpr](around.Node()); around = around.Parent() {
		kind := around.ParentEdgeKind()
		if kind == edge.GoStmt_Call || kind == edge.KeyValueExpr_Value || kind == edge.CompositeLit_Elts || slices.ContainsFunc(targets(around), func(to ast.Expr) bool {
			v := d.variable(to)
			return isContext(d.info.TypeOf(to)) && (v == nil || v.Kind() == types.PackageVar || around == c && v.Name() == live || d.feedsWorker(v, maxDepth))
		}) {
			return false
		}
	}
	d.replace(root, live)
	return true
}

func (d *Draft) isBackground(x ast.Expr) bool {
	return d.callee(x) == "context.Background" || d.callee(x) == "context.TODO"
}

// liveContext spells the context that a call drops, if c is on its path and has that at hand.
func (d *Draft) liveContext(c cursor, call *model.Call) (string, bool) {
	if !slices.ContainsFunc(call.Path, func(s model.Site) bool { return within(s.Pos(d.place.Pkg), declaration(c)) }) {
		return "", false
	}
	return d.contextAt(c)
}

// contextAt spells the context that the functions around c were given.
func (d *Draft) contextAt(c cursor) (string, bool) {
	for fn := range c.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)) {
		request := ""
		for param := range d.signature(fn).Params().Variables() {
			if !d.derived(d.lookup(param.Name(), c.Node().Pos()), param) {
				continue
			}
			switch t := param.Type(); {
			case isContext(t):
				return param.Name(), true
			case isRequest(t):
				request = param.Name() + ".Context()"
			case isType(t, "github.com/gin-gonic/gin.Context"):
				request = param.Name() + ".Request.Context()"
			case isType(t, "github.com/labstack/echo/v4.Context"):
				request = param.Name() + ".Request().Context()"
			}
		}
		if request != "" {
			return request, true
		}
		// A deferred call may run after the context has ended.
		if fn.ParentEdgeKind() == edge.CallExpr_Fun && fn.Parent().ParentEdgeKind() == edge.DeferStmt_Call {
			break
		}
	}
	return "", false
}

// derived reports whether obj is param, or shadows it as in ctx, cancel := WithCancel(ctx).
func (d *Draft) derived(obj types.Object, param *types.Var) bool {
	if obj == nil || obj == param {
		return obj != nil
	}
	value := d.initializer(obj)
	return value != nil && types.Identical(obj.Type(), param.Type()) && d.refersTo(value, param)
}
