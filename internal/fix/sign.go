package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

// A sign is how the code that retries can tell a logical error.
type sign struct {
	prelude string // declares what the test needs
	// test spells the condition at c, which only the causes that arrive can get to.
	test func(c cursor, arrives func(model.Cause) bool) string
	// The test reads resp, or else err and perhaps status.
	resp, err, status *types.Var
}

func (s sign) visible(d *Draft, pos token.Pos) bool {
	return !slices.ContainsFunc([]*types.Var{s.resp, s.err, s.status}, func(v *types.Var) bool { return v != nil && !d.visible(v, pos) })
}

func (s sign) guard(test, then string) string {
	return strings.TrimPrefix(code("%s\nif %s {\n%s\n}", s.prelude, test, then), "\n")
}

func always(test string) func(cursor, func(model.Cause) bool) string {
	return func(cursor, func(model.Cause) bool) string { return test }
}

// signOf finds the sign in the results of an attempt, which reaches the network through the sites below.
func (d *Draft) signOf(call *model.Call, retry *model.Retry, attempt step, below model.Path) (sign, bool) {
	steps, complete := d.steps(below)
	if !complete || logicalCauses(retry) == nil {
		return sign{}, false
	}
	if call.Protocol == model.HTTP {
		return d.statusSign(retry, attempt, steps)
	}
	if attempt.err == nil || !d.keepsError(attempt) || !d.handOn(steps) {
		return sign{}, false
	}
	s, err := sign{err: attempt.err}, attempt.err.Name()
	var tests []string
	for _, cause := range logicalCauses(retry) {
		switch cause.Kind {
		case model.Code:
			tests = append(tests, code("$status.Code(%s) == $codes.%s", err, cause))
		case model.NoRows:
			tests = append(tests, code("$errors.Is(%s, %s.ErrNoRows)", err, d.rowsPackage(append([]step{attempt}, steps...))))
		case model.Constraint:
			// The PostgreSQL drivers have this method.
			state := d.declare(attempt.call, "state", "sqlErr")
			s.prelude = code("var %s interface{ SQLState() string }", state)
			tests = append(tests, code("$errors.As(%s, &%s) && (%s)", err, state, violation(state+".SQLState()")))
		}
	}
	s.test = always(strings.Join(tests, " ||\n"))
	return s, tests != nil && (s.prelude == "" || !d.usesOtherDatabase())
}

// violation spells the test that a SQLSTATE is that of a broken constraint.
func violation(state string) string {
	return code(`%[1]s == "23502" || // not null
%[1]s == "23503" || // foreign key
%[1]s == "23514" || // check
%[1]s == "23505" /* unique */`, state)
}

// rowsPackage returns the package whose ErrNoRows the last of the steps fails with.
func (d *Draft) rowsPackage(steps []step) string {
	if lib := d.libraryOf(steps[len(steps)-1].call.Node()); lib.is("github.com/jackc/pgx") && lib.has("ErrNoRows") {
		return referenceTo(lib.Package)
	}
	return code("$sql")
}

// usesOtherDatabase reports whether the package imports a driver whose errors have no SQLState method.
func (d *Draft) usesOtherDatabase() bool {
	return slices.ContainsFunc(d.editor.pass.Pkg.Imports(), func(p *types.Package) bool {
		return slices.ContainsFunc([]string{"mysql", "sqlite", "mssql"}, func(name string) bool { return strings.Contains(p.Path(), name) })
	})
}

// wraps reports whether x is err, or has it in its chain.
func (d *Draft) wraps(x ast.Expr, err *types.Var) bool {
	call, ok := ast.Unparen(x).(*ast.CallExpr)
	if !ok {
		return err != nil && d.variable(x) == err
	}
	if d.callee(call) == "fmt.Errorf" {
		format := d.info.Types[call.Args[0]].Value
		ok = format != nil && strings.Contains(format.ExactString(), "%w")
	} else {
		ok = d.callee(call) == "errors.Join" || d.libraryOf(call).is("github.com/pkg/errors")
	}
	return ok && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return d.wraps(arg, err) })
}

// keepsError reports whether the error of a step is never replaced by its mere text.
func (d *Draft) keepsError(s step) bool {
	return !contains(function(s.call).Node(), func(assign *ast.AssignStmt) bool {
		return len(assign.Lhs) == 1 && d.variable(assign.Lhs[0]) == s.err && d.makesError(assign.Rhs[0]) && !d.wraps(assign.Rhs[0], s.err)
	})
}

// makesError reports whether x is a new error, or a local variable that holds one.
func (d *Draft) makesError(x ast.Expr) bool {
	if v := d.variable(x); v != nil && v.Kind() == types.LocalVar {
		x = d.valueOf(x)
	}
	return d.callee(x) == "fmt.Errorf" || d.callee(x) == "errors.New"
}

// errorOf returns the last value of a return statement, or nil if it names none.
func errorOf(ret cursor) ast.Expr {
	if results := ret.Node().(*ast.ReturnStmt).Results; results != nil {
		return results[len(results)-1]
	}
	return nil
}

// handOn reports whether the function of each step returns the step's error, in a chain or as it is.
func (d *Draft) handOn(steps []step) bool {
	return !slices.ContainsFunc(steps, func(s step) bool {
		if s.call.ParentEdgeKind() == edge.ReturnStmt_Results {
			return false
		}
		return s.err == nil || !d.keepsError(s) || slices.ContainsFunc(d.follow(s, &model.Cause{Kind: model.Broken}).returns, func(ret cursor) bool {
			x := errorOf(ret)
			return x == nil && s.err.Kind() != types.ResultVar || x != nil && !d.wraps(x, s.err)
		})
	})
}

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
		return always(premise + d.rejected(status, retry, func(model.Cause) bool { return true }))
	}
	if s.status = d.statusResult(attempt, origin, returns); s.status != nil && len(steps) == 1 {
		s.test = tests(s.status.Name(), "")
		return s, true
	}
	s.status = nil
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
