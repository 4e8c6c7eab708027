package fix

import (
	"go/ast"
	"go/token"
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
		if outer != nil && own != nil && own.Length*attempts(call) > outer.Length {
			return false
		}
		return d.passContext(call)
	})
}

func dropsContext(c *model.Call) bool { return c.Live != nil && c.Live.Passed == model.Fault }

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
	return s, ok && addsContext(fn.Signature(), form.Signature(), options != "") && (len(call.Args) != 1 || len(d.resultTypes(call.Args[0])) == 1)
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

// spellOutRequest turns client.Get(url), which takes no context, into a request that does.
func (d *Draft) spellOutRequest(c cursor, client, ctx string) bool {
	call := c.Node().(*ast.CallExpr)
	method, body, contentType := lastName(call.Fun).Name, "nil", ""
	switch {
	case len(d.resultTypes(call.Args[0])) > 1:
		return false
	case method == "Post":
		contentType, body = d.text(call.Args[1]), d.text(call.Args[2])
	case method == "PostForm" && isType(d.info.TypeOf(call.Args[1]), "net/url.Values"):
		method, contentType = "Post", `"application/x-www-form-urlencoded"`
		body = code("$strings.NewReader(%s.Encode())", d.text(call.Args[1]))
	case method == "PostForm":
		return false
	}
	req := d.declare(c, "req", "request")
	prepare := func(onError string) string {
		text := code("%s, err := $http.NewRequestWithContext(%s, $http.Method%s, %s, %s)\nif err != nil %s", req, ctx, method, d.text(call.Args[0]), body, onError)
		if contentType != "" {
			text += code("\n%s.Header.Set(\"Content-Type\", %s)", req, contentType)
		}
		return text
	}
	send := code("%s.Do(%s)", client, req)
	if (step{call: c}).tail() {
		d.before(statement(c), prepare("{\nreturn nil, err\n}"))
		d.replace(call, send)
		return true
	}
	if onError := d.errorBranch(c); onError != nil {
		d.before(statement(c), prepare(d.text(onError)))
		d.replace(call, send)
		return true
	}
	d.replace(call, code("func() (*$http.Response, error) {\n%s\nreturn %s\n}()", prepare("{\nreturn nil, err\n}"), send))
	return true
}

// errorBranch returns the block in
//
//	resp, err := c
//	if err != nil { ...; return }
//
// if a copy of it can handle an error before c.
func (d *Draft) errorBranch(c cursor) *ast.BlockStmt {
	assign, ok := c.Parent().Node().(*ast.AssignStmt)
	if !ok || !listed(c.Parent()) || len(assign.Lhs) != 2 || assign.Tok != token.DEFINE {
		return nil
	}
	next, ok := c.Parent().NextSibling()
	resp, err := d.variable(assign.Lhs[0]), d.variable(assign.Lhs[1])
	// The new statement declares err, so this one must still declare resp.
	if !ok || resp == nil || resp.Pos() != assign.Pos() || err == nil || err.Name() != "err" {
		return nil
	}
	check, ok := next.Node().(*ast.IfStmt)
	if !ok || check.Init != nil || types.ExprString(check.Cond) != "err != nil" || d.refersTo(check.Body, resp) || len(check.Body.List) == 0 ||
		!is[*ast.ReturnStmt](check.Body.List[len(check.Body.List)-1]) || len(check.Body.List) > 2 {
		return nil
	}
	return check.Body
}
