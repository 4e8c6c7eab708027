package fix

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/model"
)

// A pause is a wait between attempts.
type pause struct {
	stmt   cursor   // the statement that waits
	length ast.Expr // how long
	remote bool     // the length is in a function that stmt calls, which may have other callers
	ticker ast.Expr // the ticker.C that it waits on; may be nil
}

// pauses returns the waits in a loop.
func (d *Draft) pauses(l loop, retry *model.Retry) (waits []pause) {
	for c := range l.body.Preorder((*ast.CallExpr)(nil), (*ast.UnaryExpr)(nil)) {
		p := pause{stmt: statement(c)}
		switch x := c.Node().(type) {
		case *ast.CallExpr: // time.Sleep(d), or the user's sleep(ctx, d)
			if c != l.head && c != l.attempt.call && (d.callee(x) == "time.Sleep" || d.waitsIn(x, retry)) {
				p.length = d.argument(x, isDuration)
			} else if c != l.attempt.call && isPauseSite(retry, lastName(x.Fun), d.place.Pkg) {
				p.length, p.remote = d.soleWait(d.functionOf(x.Fun)), true
			}
		case *ast.UnaryExpr:
			if x.Op == token.ARROW {
				p.length, p.ticker = d.timerLength(l, x.X)
			}
		}
		// wait := x; log.Print(wait); time.Sleep(wait)
		if v := d.variable(p.length); v != nil && within(v.Pos(), l.body.Node()) && isDuration(d.info.TypeOf(d.valueOf(p.length))) {
			p.length = d.valueOf(p.length)
		}
		if p.length != nil && function(c) == function(l.body) {
			waits = append(waits, p)
		}
	}
	return waits
}

// waitsIn reports whether the retry pauses in call, and a length is all that it is
// told besides a context or the like.
func (d *Draft) waitsIn(call *ast.CallExpr, retry *model.Retry) bool {
	numbers := slices.DeleteFunc(slices.Clone(call.Args), func(arg ast.Expr) bool { return tied(d.info.TypeOf(arg)) })
	return len(numbers) == 1 && isDuration(d.info.TypeOf(numbers[0])) && !strings.HasPrefix(d.callee(call), "time.") &&
		isPauseSite(retry, lastName(call.Fun), d.place.Pkg)
}

func isPauseSite(retry *model.Retry, name *ast.Ident, pkg string) bool {
	return name != nil && slices.ContainsFunc(retry.Failures, func(f model.Failure) bool { return f.Pause.Site.Pos(pkg) == name.Pos() })
}

// soleWait returns the length of the only wait in a function, or nil.
func (d *Draft) soleWait(fn cursor) (length ast.Expr) {
	if !fn.Valid() {
		return nil
	}
	for call := range all[*ast.CallExpr](fn.Node()) {
		if slices.Contains([]string{"time.Sleep", "time.After", "time.NewTimer"}, d.callee(call)) {
			if length != nil {
				return nil
			}
			length = call.Args[0]
		}
	}
	return length
}

// timerLength returns how long a receive from ch waits, if it is a timer of the loop's.
func (d *Draft) timerLength(l loop, ch ast.Expr) (length, ticker ast.Expr) {
	if d.callee(ch) == "time.After" {
		return ast.Unparen(ch).(*ast.CallExpr).Args[0], nil
	}
	sel, ok := ch.(*ast.SelectorExpr)
	if !ok {
		return nil, nil
	}
	for call := range all[*ast.CallExpr](l.body.Node()) {
		if d.callee(call) == "time.Timer.Reset" && d.equal(receiver(call), sel.X) {
			return call.Args[0], nil
		}
	}
	switch made := d.valueOf(sel.X); {
	case d.callee(made) == "time.NewTicker":
		return made.(*ast.CallExpr).Args[0], ch
	case d.callee(made) == "time.NewTimer" && within(made.Pos(), l.body.Node()):
		return made.(*ast.CallExpr).Args[0], nil
	}
	return nil, nil
}
