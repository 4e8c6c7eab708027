// Package pushback makes a retry wait as long as the server's Retry-After asks.
package pushback

import (
	"go/ast"
	"slices"
	"time"

	"github.com/resilint/resilint/internal/fix/attempt"
	"github.com/resilint/resilint/internal/fix/edit"
	"github.com/resilint/resilint/internal/fix/proof"
	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// maxWait is the longest that a server can make a fixed retry wait.
const maxWait = 2 * time.Minute

// Obey adds the server's wait to a loop's own pause, which keeps its jitter.
func Obey(d *edit.Draft, p *proof.Prover, call *trace.Call, retry *trace.Retry) bool {
	// A loop that watches the clock would sleep past its end.
	if retry.Timed && !retry.Ended || !attempt.HasTime(d, p, retry, maxWait) {
		return false
	}
	// A server that asks for minutes would hold up all who need the mutex.
	if _, ways := attempt.Ways(p, retry); slices.ContainsFunc(ways, func(way *trace.Retry) bool { return p.MayHoldLock(way.Path) }) {
		return false
	}
	if retry.Client {
		return obeyInClient(d, retry)
	}
	l, ok := attempt.LoopOf(d.Package, call, retry)
	steps, complete := attempt.Steps(d.Package, l.Below)
	if !ok || !complete || l.Attempt.Resp == nil || attempt.IsResty(l.Attempt.Resp) {
		return false
	}
	var done []ast.Expr
	for _, status := range []int{429, 503} {
		f, retried := retry.Retried(trace.Cause{Kind: trace.Status, Code: status})
		if !retried || f.Pause.Hinted {
			continue
		}
		// A long pause that a live context cannot end would hold up a shutdown.
		pause, ok := attempt.PauseAt(p, f.Pause.Site)
		if !ok || pause.Length == nil || !l.Body.Contains(d.CursorOf(pause.Length)) || f.Pause.Deaf || f.Pause.Growth == trace.GrowthUnknown ||
			slices.ContainsFunc(steps, func(s attempt.Step) bool { return !s.HandsOnResponse(d.Package, retry, []trace.Cause{f.Cause}) }) {
			return false
		}
		if !slices.Contains(done, pause.Length) && !lengthen(d, l.Attempt, pause.Length) {
			return false
		}
		done = append(done, pause.Length)
	}
	return true
}

func lengthen(d *edit.Draft, try attempt.Step, length ast.Expr) bool {
	stmt, resp := source.Statement(d.CursorOf(length)), try.Resp.Name()
	if !d.Visible(try.Resp, stmt.Node().Pos()) {
		return false
	}
	if d.Helpers() {
		d.Insert(length.End(), edit.Code(" + $min($resil.RetryAfter(%s), %s)", resp, edit.Duration(maxWait)))
		return true
	}
	wait := d.Declare(stmt, "retryAfter")
	read := edit.Code("if seconds, err := $strconv.Atoi(%s.Header.Get(\"Retry-After\")); err == nil && seconds > 0 {\n"+
		"%s = $time.Duration($min(seconds, %d)) * $time.Second\n}", resp, wait, maxWait/time.Second)
	if try.Answered(d.Package, stmt) != "" {
		read = edit.Code("if %s != nil {\n%s\n}", resp, read)
	}
	d.Before(stmt, edit.Code("var %s $time.Duration\n%s", wait, read))
	d.Insert(length.End(), " + "+wait)
	return true
}

// obeyInClient swaps retryablehttp's LinearJitterBackoff for its twin that reads the header.
func obeyInClient(d *edit.Draft, retry *trace.Retry) bool {
	const plain, obedient = "LinearJitterBackoff", "RateLimitLinearJitterBackoff"
	s, ok := d.SetupAt(retry.Policy)
	if !ok {
		return false
	}
	lib, name := d.Library(s.Made.Node().(ast.Expr)), source.LastName(d.Setting(s, "Backoff"))
	if !source.IsLibrary(lib, source.RetryablePath) || name == nil || d.Info.Uses[name] != lib.Scope().Lookup(plain) || lib.Scope().Lookup(obedient) == nil {
		return false
	}
	d.Replace(name, obedient)
	return true
}
