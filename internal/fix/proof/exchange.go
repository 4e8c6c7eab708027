package proof

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// Ends reports whether the trace shows a call to be one request and one reply.
func Ends(c *trace.Call) bool {
	// The text of a statement says whether it blocks, and a dial never does.
	polls := c.Exchange.Paces && c.Protocol != trace.SQL && c.Protocol != trace.Dial
	escapes := uses(c, trace.UseEscapes) || uses(c, trace.UseShown)
	return c.Exchange.Brief && !polls && c.Bound.Kind != trace.LongLived && !uses(c, trace.UseStreams) && !escapes
}

// Brief reports whether, besides, nothing else takes time until the reply has been read,
// and a reply that is cut short cannot pass for a whole one.
func Brief(c *trace.Call) bool {
	return Ends(c) && c.Exchange.Meanwhile&^trace.Watches == 0 && (!uses(c, trace.UseRow) || uses(c, trace.UseChecks))
}

func uses(c *trace.Call, kind trace.UseKind) bool {
	return slices.ContainsFunc(c.Exchange.Uses, func(u trace.Use) bool { return u.Kind == kind })
}

// Needs returns the length of a new limit on a call, of which usual is the default.
// It is trace.Forever if no limit is known to be enough. With passes, the call is
// also given the context of its caller.
func Needs(c *trace.Call, usual time.Duration, passes bool) time.Duration {
	own := trace.Shortest(slices.DeleteFunc(slices.Clone(c.Limits), func(l *trace.Limit) bool { return !l.Ends() }))
	switch {
	case !Brief(c), c.Bound.Kind == trace.Limited && own == nil:
		return trace.Forever
	case own != nil && own.Shared:
		return min(usual, own.Length)
	case own != nil:
		return own.Length
	case c.Exchange.Extent != trace.FewRows, c.Exchange.Patience > trace.Forever-usual:
		return trace.Forever
	case c.Exchange.Patience >= usual:
		usual += c.Exchange.Patience
	}
	// Whoever is ready to wait longer for this call alone may have to.
	if outer := trace.Shortest(c.LimitsAround()); outer != nil && isOnlyCallUnder(c, outer) {
		usual = max(usual, outer.Length)
	}
	// Nobody is there for a later answer, and a read has no other effect.
	for _, l := range c.Limits {
		if l.Length > 0 && l.Kind != trace.LimitTimer && c.Exchange.ReadOnly {
			usual = min(usual, l.Length)
		}
	}
	if passes && c.Live != nil && trace.Shortest(c.Live.Limits) != nil {
		return min(usual, trace.Shortest(c.Live.Limits).Length)
	}
	return usual
}

func isOnlyCallUnder(c *trace.Call, limit *trace.Limit) bool {
	from := min(max(len(limit.Path)-1, c.Start), len(c.Besides))
	return c.Retries == nil && !slices.ContainsFunc(c.Besides[from:], func(w trace.Waits) bool { return w&(trace.WaitsNetwork|trace.Loops) != 0 })
}

// Plain reports whether a call is Brief for all the callers that it can have, and
// whether the code would notice if it failed.
func (p *Prover) Plain(call *trace.Call) bool {
	op, _ := p.CallAt(call.Path.LastIn(p.Types.Path()))
	if !Brief(call) || !op.Valid() || !p.sendsOwnData(op, call) || p.mayAskToWait(call) ||
		call.Protocol == trace.SQL && (!p.keepsBriefCompany(op) || p.inLentTransaction(op)) {
		return false
	}
	// A read whose results are all dropped has nothing to lose.
	if idle := call.Exchange.ReadOnly && op.ParentEdgeKind() == edge.ExprStmt_X; !idle && !p.isHeeded(source.Chain(op)) {
		return false
	}
	for i, site := range call.Path {
		if c := p.Find(site); call.Exchange.Tied && i > call.Exchange.ReturnedTo && c.Valid() && !p.Closed(source.Function(c), call) {
			return false
		}
	}
	return !slices.ContainsFunc(call.Exchange.Uses, func(u trace.Use) bool {
		switch c, expr := p.CallAt(u.Site); {
		case u.Kind == trace.UseRow:
			return expr == nil || !p.checksRows(c, call)
		case u.Kind == trace.UseWhole && expr != nil:
			return !p.isHeeded(c) && !p.explainsError(c)
		case u.Kind == trace.UseDrains && expr != nil:
			// Code that cares how the draining went is downloading.
			return p.isHeeded(c) || p.Result(c, func(types.Type) bool { return true }) != nil
		}
		return false
	})
}

// keepsBriefCompany reports whether all the statements of the function around c are
// brief. One among those of a migration waits for the same locks as they do.
func (p *Prover) keepsBriefCompany(c source.Cursor) bool {
	for other := range source.Function(c).Preorder((*ast.CallExpr)(nil)) {
		for _, way := range p.Through(other) {
			if way.Protocol == trace.SQL && !way.Exchange.Brief && p.Index(other, way.Path) == len(way.Path)-1 && p.statementOf(other) != nil {
				return false
			}
		}
	}
	return true
}

// inLentTransaction reports whether the statement at c is part of a transaction that
// another function began. That may be a migration, which a timeout would undo as a whole.
func (p *Prover) inLentTransaction(c source.Cursor) bool {
	tx := source.Receiver(c.Node().(*ast.CallExpr))
	if tx == nil || source.Member(p.Info.TypeOf(tx), "Commit") == nil || source.Member(p.Info.TypeOf(tx), "Begin") != nil {
		return false
	}
	v := p.Variable(tx)
	return v == nil || v.Kind() != types.LocalVar
}

// statementOf returns the first string among the arguments of the call at c, or nil.
func (p *Prover) statementOf(c source.Cursor) ast.Expr {
	for _, arg := range c.Node().(*ast.CallExpr).Args {
		if types.Identical(p.Info.TypeOf(arg).Underlying(), types.Typ[types.String]) {
			return arg
		}
	}
	return nil
}

// isHeeded reports whether the error of the call at c is kept.
func (p *Prover) isHeeded(c source.Cursor) bool {
	switch c.ParentEdgeKind() {
	case edge.ExprStmt_X, edge.GoStmt_Call, edge.DeferStmt_Call:
		return false
	}
	results, targets := p.ResultTypes(c.Node().(ast.Expr)), source.Targets(c)
	i := slices.IndexFunc(results, source.IsError)
	return i < 0 || i >= len(targets) || types.ExprString(targets[i]) != "_"
}

// explainsError reports whether the read at c only gets the text for an error.
func (p *Prover) explainsError(c source.Cursor) bool {
	stmt := source.Statement(c)
	if !stmt.Valid() || !source.Is[*ast.BlockStmt](stmt.Parent().Node()) {
		return false
	}
	ret, ok := source.Last(stmt.Parent().Node().(*ast.BlockStmt)).(*ast.ReturnStmt)
	return ok && len(ret.Results) > 0 && p.MakesError(ret.Results[len(ret.Results)-1])
}

// checksRows reports whether the function that asks for the next row at c then
// asks why the rows ended, and gives up if they failed.
func (p *Prover) checksRows(next source.Cursor, call *trace.Call) bool {
	return slices.ContainsFunc(call.Exchange.Uses, func(u trace.Use) bool {
		c, expr := p.CallAt(u.Site)
		if u.Kind != trace.UseChecks || expr == nil || source.Function(c) != source.Function(next) ||
			!source.Precedes(source.Statement(next), c) || source.Statement(c).Parent() != source.Statement(next).Parent() {
			return false
		}
		_, test := p.ErrorTest(c, token.NEQ)
		if cond, ok := c.Parent().Node().(*ast.BinaryExpr); ok && cond.Op == token.NEQ && c.Parent().ParentEdgeKind() == edge.IfStmt_Cond {
			test = c.Parent().Parent().Node().(*ast.IfStmt) // if rows.Err() != nil
		}
		if test != nil {
			return p.Exits(test.Body)
		}
		following, _ := source.Statement(c).NextSibling()
		err := p.Result(c, source.IsError)
		return source.Is[*ast.ReturnStmt](source.Statement(c).Node()) || err != nil && following.Valid() &&
			source.Is[*ast.ReturnStmt](following.Node()) && (err.Kind() == types.ResultVar || p.RefersTo(following.Node(), err))
	})
}
