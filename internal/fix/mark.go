package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/model"
)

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
			!model.InTestFile(d.editor.pass.Fset, id.Pos()) {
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
	mended := false
	if retryIf := d.option(use, lib, "RetryIf"); retryIf != nil && lib.is(avastPath) {
		if mended = d.heedUnrecoverable(lib, retryIf); !mended {
			return false
		}
	}
	if attempt.tail() {
		return d.stopTail(call, retry, lib, use, attempt, below)
	}
	sign, ok := d.signOf(call, retry, attempt, below)
	if !ok {
		return false
	}
	returns := d.returnsAfter(attempt, logicalCauses(retry))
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

// heedUnrecoverable has a RetryIf, which overrides the library's mark, look for it.
func (d *Draft) heedUnrecoverable(lib library, retryIf *ast.CallExpr) bool {
	fn := d.functionOf(retryIf.Args[0])
	if !fn.Valid() {
		return false
	}
	err := d.signature(fn).Params().At(0).Name()
	if d.option(fn.Node(), lib, "IsRecoverable") == nil {
		d.after(bodyOf(fn).Lbrace+1, lib.code("if !@IsRecoverable(%s) {\nreturn false\n}", err))
	}
	return err != "" && err != "_"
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
		return rejection(s.resp), true
	case lib.is(sethvargoPath) && marker != nil, marker != nil && d.callee(marker) == ResilPath+".Transient":
		return d.text(marker.Args[0]), true
	case err == "nil" || marker != nil || lib.is(sethvargoPath):
		return "", false
	}
	return d.permanent(lib, use, err), true
}

// permanent spells err with the mark that stops a library, or returns "" if it has none.
func (d *Draft) permanent(lib library, use *ast.CallExpr, err string) string {
	switch {
	case lib.is(cenkaltiPath), lib.is(ResilPath):
		return lib.code("@Permanent(%s)", err)
	case lib.is(avastPath) && !use.Ellipsis.IsValid(): // a RetryIf may be among the options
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
	d.after(ret.Node().End(), sign.guard(sign.test(ret, anyCause), "return "+value+final)+"\nreturn "+all)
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
				test := d.rejected(statusOf(resp), retry, anyCause)
				d.after(bodyOf(fn).Lbrace+1, code("if %s != nil && %s {\n%s\n}", resp.Name(), test, no))
			}
		}
	}
	return true
}
