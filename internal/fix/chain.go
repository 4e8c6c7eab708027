package fix

import (
	"go/ast"
	"go/constant"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

// wraps reports whether x is err, or has it in its chain.
func (d *Draft) wraps(x ast.Expr, err *types.Var) bool {
	call, ok := ast.Unparen(x).(*ast.CallExpr)
	if !ok {
		return err != nil && d.variable(x) == err
	}
	var wrapped []ast.Expr
	switch name := d.callee(call); {
	case name == "fmt.Errorf":
		if format := d.info.Types[call.Args[0]].Value; format != nil {
			wrapped = wrappedBy(constant.StringVal(format), call.Args[1:])
		}
	case name == "errors.Join", strings.HasPrefix(name, "github.com/pkg/errors.Wrap"), strings.HasPrefix(name, "github.com/pkg/errors.With"):
		wrapped = call.Args
	}
	return slices.ContainsFunc(wrapped, func(arg ast.Expr) bool { return d.wraps(arg, err) })
}

var (
	verb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)
	// verbStep matches the parts of a verb that choose or use up an operand.
	verbStep = regexp.MustCompile(`\[\d+\]|[*a-zA-Z]`)
)

// wrappedBy returns the operands that format has a %w for.
func wrappedBy(format string, operands []ast.Expr) (wrapped []ast.Expr) {
	next := 0
	for _, part := range verbStep.FindAllString(strings.Join(verb.FindAllString(format, -1), ""), -1) {
		if index, err := strconv.Atoi(strings.Trim(part, "[]")); err == nil {
			next = index - 1
			continue
		}
		if part == "w" && 0 <= next && next < len(operands) {
			wrapped = append(wrapped, operands[next])
		}
		next++
	}
	return wrapped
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
