package fix

import (
	"go/ast"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

const (
	restyPath     = "github.com/go-resty/resty/v2"
	retryablePath = "github.com/hashicorp/go-retryablehttp"
)

// ClientTimeout gives the client of an unbounded call a timeout.
func (d *Draft) ClientTimeout(t *model.Trace, call *model.Call) *analysis.SuggestedFix {
	return d.build("Set the client's "+call.Bound.Setting, func() bool {
		users := callsWhere(t, func(c *model.Call) bool { return c == call || c.Client == call.Bound.Client })
		length, ok := d.timeout(t, users)
		if !ok || !d.limitClient(call.Bound, duration(length)) {
			return false
		}
		// Once it is bounded, a call that drops a live context is lostdeadline's.
		dropping := distinct(slices.DeleteFunc(users, func(c *model.Call) bool { return !lacksContext(c) }))
		return !slices.ContainsFunc(dropping, func(c *model.Call) bool { return !d.passContext(c) })
	})
}

// mayStream reports whether the field or variable that holds a client also sends a
// request under a caller's context and hands on the response, which may then be read
// for any time.
func (d *Draft) mayStream(s setup) bool {
	name, value := lastName(s.holder), s.made
	if value.ParentEdgeKind() == edge.UnaryExpr_X {
		value = value.Parent()
	}
	if value.ParentEdgeKind() == edge.KeyValueExpr_Value {
		name = lastName(value.Parent().Node().(*ast.KeyValueExpr).Key)
	}
	if name == nil {
		return false
	}
	for use := range d.uses(d.info.ObjectOf(name)) {
		c := innermost(use, (*ast.CallExpr)(nil))
		if !c.Valid() || d.callee(c.Node().(*ast.CallExpr)) != "net/http.Client.Do" {
			continue
		}
		if _, live := d.contextAt(c); live && d.handsOnBody(d.newStep(c)) {
			return true
		}
	}
	return false
}

// handsOnBody reports whether the Body of a step's response outlives its function.
func (d *Draft) handsOnBody(s step) bool {
	return s.resp != nil && slices.ContainsFunc(slices.Collect(d.uses(s.resp)), func(use cursor) bool {
		return use.ParentEdgeKind() == edge.SelectorExpr_X && d.escapes(use.Parent(), maxDepth)
	})
}

func (d *Draft) limitClient(bound model.Bound, limit string) bool {
	s, ok := d.setupAt(bound.Client)
	if !ok || d.mayStream(s) {
		return false
	}
	made := s.made.Node().(ast.Expr)
	switch d.callee(made) {
	case restyPath + ".New":
		for call := range all[*ast.CallExpr](function(s.made).Node()) {
			if d.callee(call) == restyPath+".Client.SetTimeout" && (within(made.Pos(), call) || s.holder != nil && d.equal(receiver(call), s.holder)) {
				d.override(call.Args[0], limit)
				return true
			}
		}
		d.insert(made.End(), ".SetTimeout("+limit+")")
		return true
	case retryablePath + ".NewClient":
		return d.setting(s, "HTTPClient") == nil && d.store(s, "HTTPClient.Timeout", limit)
	case retryablePath + ".Client.StandardClient":
		// The limit goes on each attempt, so that a stalled one is retried.
		inner := receiver(made.(*ast.CallExpr))
		d.before(statement(s.made), code("%s.HTTPClient.Timeout = %s", d.text(inner), limit))
		return d.pure(inner)
	}
	field := member(d.info.TypeOf(made), bound.Setting)
	return field != nil && isDuration(field.Type()) && d.set(s, bound.Setting, limit)
}
