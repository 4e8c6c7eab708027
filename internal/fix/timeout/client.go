package timeout

import (
	"go/ast"
	"go/constant"
	"slices"

	"github.com/resilint/resilint/internal/fix/edit"
	"github.com/resilint/resilint/internal/fix/proof"
	"github.com/resilint/resilint/internal/fix/propagate"
	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// Client gives the client of an unbounded call a timeout.
func Client(d *edit.Draft, p *proof.Prover, call *trace.Call) bool {
	s, ok := d.SetupAt(call.Bound.Client)
	if !ok {
		return false
	}
	// The client that retries is the one to limit, and may have other users.
	if wrap, isCall := s.Made.Node().(*ast.CallExpr); isCall && d.Callee(wrap) == source.RetryablePath+".Client.StandardClient" {
		s = d.SetupOf(d.CursorOf(d.ValueOf(source.Receiver(wrap))))
	}
	users := p.Where(func(c *trace.Call) bool { return c == call || c.Client == call.Bound.Client })
	// A dialer can do nothing that takes long, whoever has it.
	if call.Protocol != trace.Dial {
		others, ok := p.Users(s.Made)
		if users = append(users, others...); !ok {
			return false
		}
	}
	limit, ok := limitFor(d, p, users, false)
	if !ok || !limitClient(d, s, call.Bound.Setting, limit) {
		return false
	}
	// Once it is bounded, a call that drops a live context would be lostdeadline's.
	var passed []trace.Site
	for _, c := range users {
		if site := c.Path.LastOwn(); c.Bound.Kind == trace.Unbounded && proof.Drops(c) && !slices.Contains(passed, site) {
			passed = append(passed, site)
			d.Try(func() bool { return propagate.Pass(d, p, c) })
		}
	}
	return true
}

func limitClient(d *edit.Draft, s edit.Setup, setting, limit string) bool {
	made := s.Made.Node().(ast.Expr)
	switch d.Callee(made) {
	case source.RestyPath + ".New":
		for call := range source.All[*ast.CallExpr](source.Function(s.Made).Node()) {
			if d.Callee(call) == source.RestyPath+".Client.SetTimeout" && (source.Within(made.Pos(), call) || s.Holder != nil && d.Equal(source.Receiver(call), s.Holder)) {
				d.Override(call.Args[0], limit)
				return true
			}
		}
		d.Insert(made.End(), ".SetTimeout("+limit+")")
		return true
	case source.RetryablePath + ".NewClient":
		// The limit goes on each attempt, so that a stalled one is retried.
		return d.Setting(s, "HTTPClient") == nil && d.Store(s, "HTTPClient.Timeout", limit)
	}
	field := source.Member(d.Info.TypeOf(made), setting)
	return field != nil && source.IsDuration(field.Type()) && setLimit(d, s, setting, limit)
}

// setLimit sets a limit that is zero. If the code at hand sets one that is not, it is
// cleared somewhere else, and a new value here would be cleared too.
func setLimit(d *edit.Draft, s edit.Setup, setting, limit string) bool {
	if old := d.Info.Types[d.Setting(s, setting)].Value; old != nil && constant.Sign(old) > 0 {
		return false
	}
	return d.Set(s, setting, limit)
}
