package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

// LowerTimeout changes a limit to the given length.
func (d *Draft) LowerTimeout(limit *model.Limit, to time.Duration) *analysis.SuggestedFix {
	return d.build("Lower the timeout to "+to.String(), func() bool { return d.lower(limit, to) })
}

// FitTimeout lowers a call's inner limit so that all of its attempts fit the outer one.
func (d *Draft) FitTimeout(call *model.Call, inner, outer *model.Limit) *analysis.SuggestedFix {
	to := outer.Length
	for _, retry := range call.Retries {
		if slices.Index(call.Limits, outer) < retry.Outside && slices.Index(call.Limits, inner) >= retry.Outside && retry.Attempts > 1 {
			to = rounded(to / time.Duration(retry.Attempts))
		}
	}
	return d.build("Allow the call "+to.String(), func() bool {
		set, op := d.find(inner.Site), d.find(call.Path.LastOwn())
		if inner.Kind != model.LimitClient || set.Valid() && op.Valid() && bodyOf(function(set)) != nil && declaration(set) == declaration(op) {
			return d.lower(inner, to)
		}
		// Other calls may need the client as it is, so this one gets a deadline.
		c, expr := d.callAt(call.Path.LastOwn())
		return expr != nil && !isStream(call) && !dropsContext(call) && d.boundContext(c, nil, duration(to))
	})
}

// ShareTimeout lowers the limits of calls in a row in proportion, until they add up to outer.
func (d *Draft) ShareTimeout(t *model.Trace, outer *model.Limit) *analysis.SuggestedFix {
	return d.build("Share the deadline among the calls", func() bool {
		var row []*model.Limit
		var total time.Duration
		for _, call := range callsWhere(t, func(c *model.Call) bool { return slices.Contains(c.Limits, outer) }) {
			own := model.Shortest(call.Limits[slices.Index(call.Limits, outer)+1:])
			limits := slices.DeleteFunc(append(slices.Clone(call.Earlier), own), func(l *model.Limit) bool {
				return l == nil || !l.Chosen() || l.Length >= outer.Length
			})
			var sum time.Duration
			for _, l := range limits {
				sum += l.Length
			}
			row, total = append(row, limits...), max(total, sum)
		}
		return !slices.ContainsFunc(row, func(l *model.Limit) bool {
			share := time.Duration(float64(l.Length) * float64(outer.Length) / float64(total))
			return l.Kind == model.LimitClient || !d.lower(l, rounded(share))
		})
	})
}

// Reattach gives a detached call the context of the caller who waits for it, and a limit that fits.
func (d *Draft) Reattach(call *model.Call, inner, outer *model.Limit) *analysis.SuggestedFix {
	share := rounded(outer.Length / attempts(call))
	if inner.Kind == model.LimitConnection {
		return d.LowerTimeout(inner, share)
	}
	return d.build("Pass on the caller's context", func() bool {
		if dropsContext(call) && !d.passContext(call) {
			return false
		}
		// Under a deadline, a client's timeout is only a backstop.
		if inner.Kind == model.LimitClient {
			return outer.Ends() && dropsContext(call)
		}
		return d.lower(inner, share)
	})
}

func (d *Draft) lower(limit *model.Limit, to time.Duration) bool {
	x := d.lengthAt(limit.Site)
	// A helper that is told how long to wait is not the one to change.
	for up := len(limit.Path) - 2; x != nil && up >= 0; up-- {
		arg := d.passedFor(d.variable(x), limit.Path[up])
		if arg == nil {
			break
		}
		x = arg
	}
	if x == nil || to <= 0 {
		return false
	}
	// const queryTimeout = time.Minute, if it has no other use
	if id, ok := x.(*ast.Ident); ok && !id.IsExported() && d.info.Uses[id] != nil {
		obj := d.info.Uses[id]
		if value := d.initializer(obj); value != nil && d.info.Types[value].Value != nil && d.file.holds(value.Pos()) && len(slices.Collect(d.uses(obj))) == 1 {
			x = value
		}
	}
	if d.info.Types[x].Value != nil {
		d.replace(x, duration(to))
	} else {
		d.wrap(x, code("$min("), ", "+duration(to)+")")
	}
	return true
}

// lengthAt returns the duration in the call, store or literal that sets a limit, or nil.
func (d *Draft) lengthAt(site model.Site) ast.Expr {
	if _, call := d.callAt(site); call != nil {
		// context.WithDeadline(ctx, time.Now().Add(length))
		if at := d.argument(call, func(t types.Type) bool { return isType(t, "time.Time") }); at != nil && d.callee(d.valueOf(at)) == "time.Time.Add" {
			call = d.valueOf(at).(*ast.CallExpr)
		}
		return d.argument(call, isDuration)
	}
	c := d.find(site)
	if !c.Valid() {
		return nil
	}
	if c.ParentEdgeKind() == edge.SelectorExpr_Sel {
		c = c.Parent()
	}
	var x ast.Expr
	switch parent := c.Parent().Node().(type) {
	case *ast.KeyValueExpr:
		x = parent.Value
	case *ast.AssignStmt:
		if parent.Tok == token.ASSIGN && len(parent.Lhs) == len(parent.Rhs) {
			x = parent.Rhs[c.ParentEdgeIndex()]
		}
	}
	if x == nil || !isDuration(d.info.TypeOf(x)) {
		return nil
	}
	return x
}

// passedFor returns the argument that the call at site passes for a parameter, or nil.
func (d *Draft) passedFor(param *types.Var, site model.Site) ast.Expr {
	_, call := d.callAt(site)
	if param == nil || call == nil || !d.file.holds(call.Pos()) || d.static(call) == nil {
		return nil
	}
	i := slices.Index(slices.Collect(d.static(call).Origin().Signature().Params().Variables()), param)
	if i < 0 || i >= len(call.Args) || !isDuration(d.info.TypeOf(call.Args[i])) {
		return nil
	}
	return call.Args[i]
}
