package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/resilint/resilint/internal/model"
)

// statusSign finds the status of an HTTP attempt: in its response, another result, or its error.
func (d *Draft) statusSign(retry *model.Retry, attempt step, steps []step) (sign, bool) {
	// return client.Do(req) leaves the status to the caller.
	for len(steps) > 0 && d.returnsResponse(steps[len(steps)-1], logicalCauses(retry)) {
		steps = steps[:len(steps)-1]
	}
	if len(steps) == 0 {
		return sign{resp: attempt.resp, test: func(c cursor, arrives func(model.Cause) bool) string {
			return d.answered(attempt, c) + d.rejected(statusOf(attempt.resp), retry, arrives)
		}}, attempt.resp != nil
	}
	origin := steps[len(steps)-1]
	if origin.resp == nil || attempt.err == nil || !d.keepsError(attempt) || !d.handOn(steps[:len(steps)-1]) {
		return sign{}, false
	}
	returns := d.returnsAfter(origin, logicalCauses(retry))
	// Which of them the error of a later call takes is no matter of the status.
	success := d.follow(origin, &model.Cause{Kind: model.BodyBroken})
	if returns = slices.DeleteFunc(returns, success.reaches); len(returns) == 0 {
		return sign{}, false
	}
	s := sign{err: attempt.err}
	tests := func(status, premise string) func(cursor, func(model.Cause) bool) string {
		return always(premise + d.rejected(status, retry, anyCause))
	}
	if status := d.statusResult(attempt, origin, returns); status != nil && len(steps) == 1 {
		s.status, s.test = status, tests(status.Name(), "")
		return s, true
	}
	if t, field := d.statusField(origin, returns); t != nil {
		name := d.declare(attempt.call, "statusErr")
		s.prelude = code("var %s %s", name, d.typeName(t))
		s.test = tests(name+"."+field, code("$errors.As(%s, &%s) && ", attempt.err.Name(), name))
		return s, true
	}
	sentinel, ok := d.markRejected(retry, origin, returns)
	s.test = always(code("$errors.Is(%s, %s)", attempt.err.Name(), sentinel))
	return s, ok
}

// returnsResponse reports whether a step's function returns its response, whatever the status.
func (d *Draft) returnsResponse(s step, causes []model.Cause) bool {
	if s.tail() {
		return slices.ContainsFunc(d.resultTypes(s.call.Node().(ast.Expr)), isResponse)
	}
	return s.resp != nil && !slices.ContainsFunc(causes, func(cause model.Cause) bool {
		return slices.ContainsFunc(d.follow(s, &cause).returns, func(c cursor) bool {
			results := c.Node().(*ast.ReturnStmt).Results
			return len(results) != 2 || d.variable(results[0]) != s.resp || !d.info.Types[results[1]].IsNil() && d.variable(results[1]) != s.err
		})
	})
}

// answered spells the test that there is a response at c, unless that is certain.
func (d *Draft) answered(s step, c cursor) string {
	failure := &model.Cause{Kind: model.Broken}
	reached := d.follow(s, failure).reaches(c)
	if head := innermost(s.call, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil)); head.Valid() && head.Contains(c) {
		body, _ := head.LastChild()
		reached = reached || d.followLoop(loop{head: head, body: body, attempt: s}, failure, nil).reaches(c)
	} else if !is[*ast.ReturnStmt](c.Node()) {
		reached = true
	}
	if !reached {
		return ""
	}
	return s.resp.Name() + " != nil && "
}

// statusResult returns the code of code, err := f(), if f ends in return resp.StatusCode, err.
func (d *Draft) statusResult(attempt, origin step, returns []cursor) *types.Var {
	for i, to := range targets(attempt.call) {
		if !slices.ContainsFunc(returns, func(c cursor) bool {
			results := c.Node().(*ast.ReturnStmt).Results
			return i >= len(results) || !d.isStatus(results[i], origin.resp)
		}) {
			return d.variable(to)
		}
	}
	return nil
}

// statusField returns the type and the field in &StatusError{Code: resp.StatusCode},
// if that is what all the returns have for an error.
func (d *Draft) statusField(origin step, returns []cursor) (t types.Type, field string) {
	for _, ret := range returns {
		found := false
		for lit := range all[*ast.CompositeLit](ret.Node()) {
			made := d.cursorOf(lit)
			if is[*ast.UnaryExpr](made.Parent().Node()) {
				made = made.Parent()
			}
			fields, ok := d.info.TypeOf(lit).Underlying().(*types.Struct)
			if !ok || made.Node() != errorOf(ret) || t != nil && !types.Identical(t, d.info.TypeOf(errorOf(ret))) {
				continue
			}
			for i, elt := range lit.Elts {
				name := fields.Field(i).Name()
				if kv, ok := elt.(*ast.KeyValueExpr); ok {
					name, elt = kv.Key.(*ast.Ident).Name, kv.Value
				}
				if d.isStatus(elt, origin.resp) {
					t, field, found = d.info.TypeOf(errorOf(ret)), name, true
				}
			}
		}
		if !found {
			return nil, ""
		}
	}
	return t, field
}

// markRejected has the returns wrap a new sentinel when the status is logical. Their
// errors must be made on the spot, so that no caller can compare them with ==.
func (d *Draft) markRejected(retry *model.Retry, origin step, returns []cursor) (sentinel string, ok bool) {
	sentinel = d.global("errRejected")
	for _, c := range returns {
		values, ok := d.returned(c)
		if !ok || errorOf(c) == nil || !d.makesError(errorOf(c)) || !d.visible(origin.resp, c.Node().Pos()) {
			return "", false
		}
		last := len(values) - 1
		values[last] = code(`$fmt.Errorf("%%w: %%w", %s, %s)`, sentinel, values[last])
		test := d.rejected(statusOf(origin.resp), retry, func(cause model.Cause) bool { return d.follow(origin, &cause).reaches(c) })
		d.before(c, code("if %s%s {\nreturn %s\n}", d.answered(origin, c), test, strings.Join(values, ", ")))
	}
	decls := d.file.syntax.Decls
	end, _ := d.lineEnd(decls[len(decls)-1].End())
	d.insert(end, code("\n\n// %[1]s marks an answer that a retry would not change.\nvar %[1]s = $errors.New(\"request rejected\")", sentinel))
	return sentinel, d.since("go1.20")
}

var statusNames = map[int]string{
	400: "BadRequest", 401: "Unauthorized", 403: "Forbidden", 404: "NotFound", 405: "MethodNotAllowed", 408: "RequestTimeout",
	409: "Conflict", 410: "Gone", 412: "PreconditionFailed", 413: "RequestEntityTooLarge", 422: "UnprocessableEntity",
	425: "TooEarly", 429: "TooManyRequests", 503: "ServiceUnavailable",
}

func statusName(status int) string {
	if name, ok := statusNames[status]; ok {
		return code("$http.Status%s", name)
	}
	return strconv.Itoa(status)
}

// rejection spells the error for a response that is not to be retried.
func rejection(resp *types.Var) string {
	return code(`$fmt.Errorf("request rejected with status %%d", %s)`, statusOf(resp))
}

// rejected spells the test that a status is one to stop on. It leaves out those that
// the code deals with in its own way, such as a 401 after which it gets a new token.
func (d *Draft) rejected(status string, retry *model.Retry, arrives func(model.Cause) bool) string {
	causes := logicalCauses(retry)
	if !slices.Contains(causes, model.OtherClientError) || !arrives(model.OtherClientError) {
		var tests []string
		for _, cause := range causes {
			if arrives(cause) {
				tests = append(tests, status+" == "+statusName(cause.Code))
			}
		}
		if len(tests) == 1 {
			return tests[0]
		}
		return "(" + strings.Join(tests, " ||\n") + ")"
	}
	tests, spared := []string{status + "/100 == 4"}, []int{401, 403, 404, 409, 412, 408, 425, 429}
	if d.helpers() {
		tests[0], spared = tests[0]+code(" && !$resil.TransientStatus(%s)", status), spared[:5]
	}
	for _, n := range spared {
		if cause := (model.Cause{Kind: model.Status, Code: n}); !slices.Contains(causes, cause) && arrives(cause) {
			tests = append(tests, status+" != "+statusName(n))
		}
	}
	return strings.Join(tests, " &&\n")
}
