package fix

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// repeated returns the statement that makes all the attempts of a retry, if n is
// inside the code that it repeats.
func (d *Draft) repeated(retry *model.Retry, n ast.Node) (cursor, bool) {
	head := d.find(retry.Path.Last())
	if !head.Valid() || retry.Ongoing || retry.Form == model.FormRecursion {
		return cursor{}, false
	}
	stmt := statement(head)
	if !stmt.Valid() {
		return cursor{}, false
	}
	// operation := func() error { ... }; backoff.Retry(operation, policy)
	if _, call := d.callAt(retry.Path.Last()); call != nil {
		for _, arg := range call.Args {
			if fn := d.functionOf(arg); fn.Valid() && is[*ast.FuncLit](fn.Node()) && within(n.Pos(), fn.Node()) && statement(fn.Parent()).Valid() {
				return statement(fn.Parent()), statement(fn.Parent()).Parent() == stmt.Parent()
			}
		}
	}
	return stmt, within(n.Pos(), stmt.Node())
}

// StableKey makes the idempotency key once, before the first attempt. It adds no key
// where there is none: that helps only if the server honours it.
func (d *Draft) StableKey(_ *model.Call, retry *model.Retry) *analysis.SuggestedFix {
	return d.build("Make the idempotency key before the retry", func() bool {
		_, set := d.callAt(retry.Request.KeySet)
		if set == nil || retry.Request.Key != model.KeyFresh || !calls(set, "Set", "Add", "SetHeader") || len(set.Args) != 2 {
			return false
		}
		key := d.valueOf(set.Args[1])
		start, ok := d.repeated(retry, key)
		if !ok || !d.movable(key, start.Node().Pos()) || len(d.resultTypes(key)) != 1 || d.readsChanging(key, start) {
			return false
		}
		name := d.declare(start, "idempotencyKey")
		d.before(start, name+" := "+d.text(key))
		d.replace(key, name)
		return true
	})
}

// readsChanging reports whether x reads a variable that stmt assigns to.
func (d *Draft) readsChanging(x ast.Expr, stmt cursor) bool {
	return contains(x, func(id *ast.Ident) bool {
		if v := d.variable(id); v != nil {
			for write := range d.writes(v) {
				if stmt.Contains(write) {
					return true
				}
			}
		}
		return false
	})
}

// FreshBody gives each attempt of a request a body of its own.
func (d *Draft) FreshBody(call *model.Call, retry *model.Retry) *analysis.SuggestedFix {
	return d.build("Give each attempt a new body", func() bool {
		c, made := d.callAt(retry.Request.Built)
		if made == nil {
			return false
		}
		body := d.argument(made, func(t types.Type) bool { return isType(t, "io.Reader") })
		if body == nil {
			return false
		}
		if start, ok := d.repeated(retry, made); ok {
			return d.freshReader(body, start)
		}
		// req, err := http.NewRequest(method, url, bytes.NewReader(b)); for { client.Do(req) }
		do, send := d.callAt(call.Path.LastOwn())
		if send == nil || targets(c) == nil || !isType(d.info.TypeOf(body), "bytes.Buffer", "bytes.Reader", "strings.Reader") {
			return false
		}
		req := d.argument(send, isRequest)
		if _, ok := d.repeated(retry, send); !ok || req == nil || !d.equal(req, targets(c)[0]) {
			return false
		}
		d.before(statement(do), code("%[1]s.Body, _ = %[1]s.GetBody() // cannot fail for a body in memory", d.text(req)))
		return true
	})
}

func (d *Draft) freshReader(body ast.Expr, start cursor) bool {
	// body := bytes.NewReader(payload)
	switch value := d.valueOf(body); d.callee(value) {
	case "bytes.NewReader", "strings.NewReader", "bytes.NewBuffer", "bytes.NewBufferString":
		if v := d.variable(body); v != nil && len(slices.Collect(d.uses(v))) == 1 && d.pure(value) && d.movable(value, body.Pos()) && !d.readsChanging(value, function(start)) {
			d.replace(body, d.text(value))
			return true
		}
	}
	// A view of a buffer leaves it full.
	buffer := body
	if address, ok := body.(*ast.UnaryExpr); ok {
		buffer = address.X
	}
	d.replace(body, code("$bytes.NewReader(%s.Bytes())", d.text(buffer)))
	return isType(d.info.TypeOf(buffer), "bytes.Buffer") && d.pure(buffer)
}
