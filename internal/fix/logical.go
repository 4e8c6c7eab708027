package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// StopOnLogical makes a retry give up on errors that cannot go away.
func (d *Draft) StopOnLogical(call *model.Call, retry *model.Retry) *analysis.SuggestedFix {
	return d.build("Stop retrying on errors that cannot go away", func() bool {
		stop := d.stopLoop
		if retry.Client {
			return d.stopClient(retry)
		} else if retry.Form == model.FormLibrary {
			stop = d.stopLibrary
		}
		return stop(call, retry) && (!singlesOutPushback(retry) || d.obey(call, retry))
	})
}

// singlesOutPushback reports whether stopping on the other client errors would make
// the retry of a 429 a new finding: it would then be picked out, and its wait ignored.
func singlesOutPushback(retry *model.Retry) bool {
	_, alike := retry.Retried(model.OtherServerError)
	return ignores(retry, tooManyRequests) && slices.Contains(logicalCauses(retry), model.OtherClientError) && (alike || !ignores(retry, unavailable))
}

// logicalCauses returns the failures on which the retry should stop.
func logicalCauses(retry *model.Retry) (causes []model.Cause) {
	for _, f := range retry.Failures {
		if f.Logical() && f.Sure {
			causes = append(causes, f.Cause)
		}
	}
	return causes
}

func (d *Draft) stopLoop(call *model.Call, retry *model.Retry) bool {
	l, ok := d.loopOf(call, retry)
	if !ok {
		return false
	}
	sign, ok := d.signOf(call, retry, l.attempt, l.below)
	if !ok {
		return false
	}
	follow := func(cause model.Cause) *flow { return d.followLoop(l, &cause, nil) }
	exits := d.roundsAfter(l, logicalCauses(retry))
	if exits == nil {
		return false
	}
	// The best way to stop is the loop's own way to give up.
	limits := d.limitTests(l)
	for _, c := range limits {
		check := c.Node().(*ast.IfStmt)
		if slices.ContainsFunc(exits, func(e exit) bool { return e.pos() < check.End() }) || !d.isLastTurn(l, check.Cond) || !sign.visible(d, check.Body.Pos()) ||
			slices.ContainsFunc(logicalCauses(retry), func(cause model.Cause) bool { return !follow(cause).reaches(c) }) {
			continue
		}
		if sign.prelude != "" {
			d.before(statement(c), sign.prelude)
		}
		d.insert(check.Cond.End(), " ||\n"+sign.test(c, func(cause model.Cause) bool { return follow(cause).reaches(c) }))
		return true
	}
	for _, e := range exits {
		leave, ok := d.leave(l, e, sign, limits == nil)
		if !ok || !sign.visible(d, e.pos()) {
			return false
		}
		test := sign.test(e.at, func(cause model.Cause) bool { return follow(cause).reaches(e.at) })
		d.insertAhead(l, e, sign.guard(test, leave), d.pauses(l, retry))
	}
	return true
}

// limitTests returns the if statements that leave the loop depending on the count of attempts.
func (d *Draft) limitTests(l loop) (tests []cursor) {
	for c := range l.body.Preorder((*ast.IfStmt)(nil)) {
		check := c.Node().(*ast.IfStmt)
		if !d.counts(l, check.Cond) || len(check.Body.List) == 0 || function(c) != function(l.body) {
			continue
		}
		last, _ := c.Child(check.Body).LastChild()
		if (is[*ast.ReturnStmt](last.Node()) || is[*ast.BranchStmt](last.Node())) && !d.repeats(l, last) ||
			is[*ast.ExprStmt](last.Node()) && d.neverReturns(last.Node().(*ast.ExprStmt).X) {
			tests = append(tests, c)
		}
	}
	return tests
}

// isLastTurn reports whether cond is attempt == n or the like, or has that as an alternative.
func (d *Draft) isLastTurn(l loop, cond ast.Expr) bool {
	x, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	switch {
	case !ok || x.Op == token.LAND || x.Op == token.NEQ:
		return false
	case x.Op == token.LOR:
		return d.isLastTurn(l, x.X) || d.isLastTurn(l, x.Y)
	}
	// The code below a break may tell failure from success by the count.
	return d.counts(l, x) && !d.countsLater(l)
}

// countsLater reports whether the code below a loop reads the count of attempts.
func (d *Draft) countsLater(l loop) bool {
	for next, ok := l.start().NextSibling(); ok && l.isFor(); next, ok = next.NextSibling() {
		if contains(next.Node(), func(x *ast.BinaryExpr) bool { return d.counts(l, x) }) {
			return true
		}
	}
	return false
}

// leave spells what gives up at an exit. If the loop's header alone limits the
// attempts, a break ends it as the last attempt would.
func (d *Draft) leave(l loop, e exit, s sign, headerLimits bool) (string, bool) {
	bounded := is[*ast.RangeStmt](l.head.Node())
	if head, ok := l.head.Node().(*ast.ForStmt); ok {
		bounded = head.Cond != nil && d.counts(l, head.Cond)
	}
	target := innermost(e.at, (*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil))
	if bounded && headerLimits && !l.ongoing && target == l.head && !d.countsLater(l) {
		return "break", true
	}
	if s.resp == nil {
		return d.giveUp(l, s.err.Name())
	}
	leave, ok := d.giveUp(l, code(`$fmt.Errorf("request rejected with status %%d", %s)`, statusOf(s.resp)))
	return d.closing(s.resp, l.body.Node()) + leave, ok
}

// closing spells the closing of a response's body, unless the code in n sees to that.
func (d *Draft) closing(resp *types.Var, n ast.Node) string {
	if !isType(resp.Type(), "net/http.Response") || contains(n, func(s *ast.DeferStmt) bool { return d.refersTo(s, resp) }) {
		return ""
	}
	return resp.Name() + ".Body.Close()\n"
}

// attemptOf returns the step that a library's operation makes, and the sites below it.
func (d *Draft) attemptOf(call *model.Call, retry *model.Retry) (step, model.Path, bool) {
	path := call.Path[slices.Index(call.Path, retry.Path.Last())+1:]
	steps, _ := d.steps(path)
	// An operation that only calls a function leaves the errors to that.
	for len(steps) > 1 && steps[0].tail() && d.file.holds(steps[1].call.Node().Pos()) && d.calledOnce(steps[1]) {
		steps, path = steps[1:], path[1:]
	}
	if len(steps) == 0 || len(path) == len(call.Path) {
		return step{}, nil, false
	}
	return steps[0], path[1:], true
}

// calledOnce reports whether the function that a step is in has no other caller.
func (d *Draft) calledOnce(s step) bool {
	decl, ok := function(s.call).Node().(*ast.FuncDecl)
	if !ok || decl.Name.IsExported() {
		return !ok
	}
	// Counting by name takes in the calls through interfaces.
	uses := 0
	for id, obj := range d.info.Uses {
		if _, isFunc := obj.(*types.Func); isFunc && id.Name == decl.Name.Name && obj.Pkg() == d.editor.pass.Pkg &&
			!strings.HasSuffix(d.editor.pass.Fset.File(id.Pos()).Name(), "_test.go") {
			uses++
		}
	}
	return uses == 1
}

func (d *Draft) stopLibrary(call *model.Call, retry *model.Retry) bool {
	_, use := d.callAt(retry.Path.Last())
	attempt, below, ok := d.attemptOf(call, retry)
	if use == nil || !ok {
		return false
	}
	lib := d.libraryOf(use)
	if attempt.tail() {
		return d.stopTail(call, retry, lib, use, attempt, below)
	}
	sign, ok := d.signOf(call, retry, attempt, below)
	if !ok {
		return false
	}
	returns := d.returnsAfter(attempt, logicalCauses(retry))
	mended := false
	for _, c := range returns {
		values, ok := d.returned(c)
		if !ok {
			return false
		}
		last := len(values) - 1
		err, retried := d.final(lib, use, c, values, sign)
		if !retried {
			continue
		} else if err == "" || !sign.visible(d, c.Node().Pos()) {
			return false
		}
		test := sign.test(c, func(cause model.Cause) bool { return d.follow(attempt, &cause).reaches(c) })
		d.before(c, sign.guard(test, "return "+strings.Join(append(values[:last], err), ", ")))
		mended = true
	}
	return mended
}

// returned spells the values of a return statement, the last of which is an error.
func (d *Draft) returned(c cursor) (values []string, ok bool) {
	results, ret := d.signature(function(c)).Results(), c.Node().(*ast.ReturnStmt)
	for i := range results.Len() {
		if len(ret.Results) == results.Len() {
			values = append(values, d.text(ret.Results[i]))
		} else if ret.Results == nil && d.visible(results.At(i), ret.Pos()) {
			values = append(values, results.At(i).Name())
		}
	}
	return values, values != nil && len(values) == results.Len() && isError(results.At(results.Len()-1).Type())
}

// final spells the error that makes a library stop, in place of what is returned at
// c. retried is false if that stops it already.
func (d *Draft) final(lib library, use *ast.CallExpr, c cursor, values []string, s sign) (err string, retried bool) {
	err = values[len(values)-1]
	var marker *ast.CallExpr
	if results := c.Node().(*ast.ReturnStmt).Results; results != nil {
		if call, ok := results[len(results)-1].(*ast.CallExpr); ok && d.libraryOf(call) == lib {
			marker = call
		}
	}
	switch {
	case lib.is(waitPath): // it retries false, nil
		if err != "nil" || values[0] == "true" {
			return "", false
		} else if s.resp == nil {
			return s.err.Name(), true
		}
		return code(`$fmt.Errorf("request rejected with status %%d", %s)`, statusOf(s.resp)), true
	case lib.is(sethvargoPath) && marker != nil, lib.is(resilPath) && marker != nil && d.static(marker).Name() == "Transient":
		return d.text(marker.Args[0]), true
	case err == "nil" || marker != nil || lib.is(sethvargoPath):
		return "", false
	}
	return d.permanent(lib, use, err), true
}

// permanent spells err with the mark that stops a library, or returns "" if it has none.
func (d *Draft) permanent(lib library, use *ast.CallExpr, err string) string {
	switch {
	case lib.is(cenkaltiPath), lib.is(resilPath):
		return lib.code("@Permanent(%s)", err)
	case lib.is(avastPath) && !use.Ellipsis.IsValid() && d.option(use, lib, "RetryIf") == nil: // which overrides the mark
		return lib.code("@Unrecoverable(%s)", err)
	}
	return ""
}

// stopTail mends an operation that ends in return f(), by naming the results.
func (d *Draft) stopTail(call *model.Call, retry *model.Retry, lib library, use *ast.CallExpr, attempt step, below model.Path) bool {
	ret, results := attempt.call.Parent(), d.resultTypes(attempt.call.Node().(ast.Expr))
	if len(results) == 0 || len(results) > 2 || !isError(results[len(results)-1]) || !listed(ret) {
		return false
	}
	attempt.err = types.NewVar(token.NoPos, nil, d.declare(ret, "err", "callErr"), results[len(results)-1])
	value := ""
	if len(results) == 2 {
		value = d.declare(ret, "result") + ", "
	}
	sign, ok := d.signOf(call, retry, attempt, below)
	final := d.permanent(lib, use, attempt.err.Name())
	if !ok || final == "" {
		return false
	}
	all := value + attempt.err.Name()
	d.splice(ret.Node().Pos(), attempt.call.Node().Pos(), all+" := ")
	d.after(ret.Node().End(), sign.guard(sign.test(ret, func(model.Cause) bool { return true }), "return "+value+final)+"\nreturn "+all)
	return true
}

// stopClient mends the function that tells a client's own retries which responses to retry.
func (d *Draft) stopClient(retry *model.Retry) bool {
	s, ok := d.setupAt(retry.Policy)
	if !ok {
		return false
	}
	conditions, no := []ast.Expr{d.setting(s, "CheckRetry")}, "return false, nil"
	if d.libraryOf(s.made.Node()).is(restyPath) {
		conditions, no = nil, "return false"
		for call := range all[*ast.CallExpr](declaration(s.made)) {
			if d.callee(call) == restyPath+".Client.AddRetryCondition" {
				conditions = append(conditions, call.Args[0])
			}
		}
	}
	for _, condition := range conditions {
		fn := d.functionOf(condition)
		if !fn.Valid() {
			return false
		}
		for resp := range d.signature(fn).Params().Variables() {
			if isResponse(resp.Type()) && resp.Name() != "" && resp.Name() != "_" {
				test := d.rejected(statusOf(resp), retry, func(model.Cause) bool { return true })
				d.after(bodyOf(fn).Lbrace+1, code("if %s != nil && %s {\n%s\n}", resp.Name(), test, no))
			}
		}
	}
	return true
}
