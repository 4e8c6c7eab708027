// Package backoff adds jitter to the pauses of a retry, and a pause where there is
// none. The lengths that the user has chosen stay as they are.
package backoff

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/fix/attempt"
	"github.com/resilint/resilint/internal/fix/edit"
	"github.com/resilint/resilint/internal/fix/proof"
	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// spread is the part of a pause by which jitter changes it at most: a fifth.
const spread = 5

// Jitter randomises the pauses of a retry that have no jitter.
func Jitter(d *edit.Draft, p *proof.Prover, retry *trace.Retry) bool {
	calls, retries := attempt.Ways(p, retry)
	for i, r := range retries {
		// The last attempt must not be pushed past a deadline that it meets now.
		deadline := attempt.Deadline(calls[i])
		if slices.ContainsFunc(r.Failures, func(f trace.Failure) bool {
			return f.Pause.Total <= deadline && f.Pause.Total+f.Pause.Total/spread > deadline
		}) {
			return false
		}
	}
	if retry.Form == trace.FormLibrary {
		return jitterPolicy(d, retry)
	}
	if _, call := d.CallAt(retry.Policy); call != nil && source.IsLibrary(d.Library(call), source.RokoPath) {
		return jitterRoko(d, call, retry)
	}
	var done []ast.Expr
	for _, f := range retry.Failures {
		if f.Pause.Jitter || f.Pause.Hinted || f.Pause.Growth == trace.NoPause || f.Pause.Growth == trace.GrowthUnknown {
			continue
		}
		pause, ok := attempt.PauseAt(p, f.Pause.Site)
		if !ok || pause.Length == nil || isRandom(d, pause.Length) {
			return false
		}
		if !slices.Contains(done, pause.Length) {
			done = append(done, pause.Length)
			jitter(d, pause.Length, proof.Every(retries, mayShorten))
		}
	}
	return true
}

// isRandom reports whether n draws a random number. If the trace still shows no
// jitter, n is not what sets the pause.
func isRandom(d *edit.Draft, n ast.Node) bool {
	return source.Contains(n, func(call *ast.CallExpr) bool {
		return source.IsLibrary(d.Library(call), "math/rand") || source.IsLibrary(d.Library(call), edit.ResilPath)
	})
}

// mayShorten reports whether shorter pauses cost a retry nothing, so that it can stay
// under its cap. One that counts its attempts would give up sooner.
func mayShorten(retry *trace.Retry) bool {
	return retry.Attempts == trace.Unlimited && proof.Every(retry.Failures, func(f trace.Failure) bool { return f.Pause.Growth == trace.Exponential })
}

// jitter makes x a little longer or, with down, a little shorter. It is evaluated once, as before.
func jitter(d *edit.Draft, x ast.Expr, down bool) {
	sign, rand := "+", randPackage(d, x.Pos())
	if down {
		sign = "-"
	}
	// rand.N would panic on zero, which only a constant is known not to be.
	n, constant := d.Integer(x)
	typed := source.Contains(x, func(id *ast.Ident) bool { return d.Info.Uses[id] != nil && source.IsDuration(d.Info.Uses[id].Type()) })
	if constant && typed && n >= spread && strings.Contains(rand, "/v2") {
		part := edit.Code("%s/%d", d.Factor(x), spread)
		// A constant with a name of the user's may change, and the jitter with it.
		if !source.Contains(x, func(id *ast.Ident) bool { return isNamedLength(d.Info.Uses[id]) }) {
			part = edit.Duration(time.Duration(n / spread))
		}
		d.Insert(x.End(), edit.Code(" %s %s.N(%s)", sign, rand, part))
		return
	}
	d.Wrap(x, edit.Code("$time.Duration($float64("), edit.Code(") * (1 %s %s.Float64()/%d))", sign, rand, spread))
}

func isNamedLength(obj types.Object) bool {
	c, ok := obj.(*types.Const)
	return ok && c.Pkg() != nil && c.Pkg().Path() != "time"
}

// randPackage returns the package of random numbers that suits the file.
func randPackage(d *edit.Draft, pos token.Pos) string {
	_, has1 := d.Existing("math/rand", pos)
	if _, has2 := d.Existing("math/rand/v2", pos); !has2 && (has1 || !d.Since("go1.22")) {
		return edit.Reference("math/rand", "rand")
	}
	return edit.Reference("math/rand/v2", "rand")
}
