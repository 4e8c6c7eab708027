package fix

import (
	"go/ast"
	"go/token"
	"go/types"
)

// spellOutRequest turns client.Get(url), which takes no context, into a request that does.
func (d *Draft) spellOutRequest(c cursor, client, ctx string) bool {
	call := c.Node().(*ast.CallExpr)
	method, body, contentType := lastName(call.Fun).Name, "nil", ""
	switch {
	case d.spreads(call):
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
