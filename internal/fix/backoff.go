package fix

import (
	"go/ast"
	"go/token"
	"slices"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// Backoff makes a retry wait with jittered, capped, exponential backoff.
func (d *Draft) Backoff(call *model.Call, retry *model.Retry) *analysis.SuggestedFix {
	return d.build("Back off exponentially, with jitter", func() bool {
		if retry.Form == model.FormLibrary {
			return d.mendPolicy(retry)
		}
		l, ok := d.loopOf(call, retry)
		if !ok {
			return false
		}
		b := &backoff{Draft: d, loop: l, retry: retry, waits: d.pauses(l, retry)}
		b.success = d.followLoop(l, nil, b.waits)
		return b.mendPauses() && b.addPauses() && b.resetCounter()
	})
}

// A flaw is the worst that is wrong with a pause.
type flaw int

const (
	sound  flaw = iota
	deaf        // a live context does not end it
	inStep      // it grows without jitter
	flat        // it is fixed or linear
	unruly      // it is stuck, overflows or grows for ever
	missing
)

func flawOf(retry *model.Retry, p model.Pause) flaw {
	switch {
	case p.Hinted || p.Growth == model.GrowthUnknown:
		return sound
	case p.Growth == model.NoPause:
		return missing
	case p.Growth == model.Stuck || p.Overflow > 0 || p.Uncapped && retry.Attempts == model.Unlimited && !retry.Ended:
		return unruly
	case p.Growth == model.Fixed || p.Growth == model.Linear && !p.Jitter:
		return flat
	case !p.Jitter:
		return inStep
	case p.Deaf:
		return deaf
	}
	return sound
}

// A backoff is the fix of one hand-written retry.
type backoff struct {
	*Draft
	loop
	retry   *model.Retry
	waits   []pause
	success *flow
	counter string // the variable that the fix adds, if it does
}

// mendPauses rewrites the pauses that the loop has.
func (b *backoff) mendPauses() bool {
	flaws, first, hinted := make([]flaw, len(b.waits)), make([]time.Duration, len(b.waits)), make([]bool, len(b.waits))
	for _, failure := range b.retry.Failures {
		flaw, found := flawOf(b.retry, failure.Pause), false
		for i, p := range b.waits {
			if flaw != missing && b.leadsTo(b.loop, &failure.Cause, p) {
				flaws[i], hinted[i], found = max(flaws[i], flaw), hinted[i] || failure.Pause.Hinted, true
				first[i] = max(first[i], failure.Pause.First)
			}
		}
		if !found && flaw > deaf && flaw != missing {
			return false
		}
	}
	for i, p := range b.waits {
		if flaws[i] == sound {
			continue
		}
		// What a success waits for, and what the server asks for, stay as they are.
		if b.ongoing && b.leadsTo(b.loop, nil, p) {
			return false
		}
		if hinted[i] {
			if p.length = b.ownLength(p); p.length == nil {
				return false
			}
		}
		if !b.mendPause(p, flaws[i], first[i]) {
			return false
		}
	}
	return true
}

// ownLength returns the x of wait := x; if hinted { wait = hint }; time.Sleep(wait).
func (b *backoff) ownLength(p pause) ast.Expr {
	if v := b.variable(p.length); v != nil && within(v.Pos(), b.body.Node()) && isDuration(b.info.TypeOf(b.initializer(v))) {
		return b.initializer(v)
	}
	return nil
}

func (b *backoff) mendPause(p pause, flaw flaw, first time.Duration) bool {
	switch {
	case flaw == deaf:
	case flaw == inStep || flaw == flat && b.isScheduled(p.length):
		b.jitter(p.length)
	case p.remote:
		return false
	default:
		start, at := constantBase(first), statement(b.cursorOf(p.length))
		if step := b.steady(p.length); flaw == flat && step != nil {
			start = b.baseOf(step, first)
		}
		if p.ticker != nil {
			at = p.stmt
		}
		attempt, count, ok := b.number(at.Node().Pos())
		if !ok {
			return false
		} else if count != "" {
			b.before(at, count)
		}
		if length := b.backoff(start, attempt, at.Node().Pos()); p.ticker != nil {
			b.replace(p.ticker, code("$time.After(%s)", length))
		} else {
			b.replace(p.length, b.guarded(p.length, length))
		}
	}
	stmt, ok := p.stmt.Node().(*ast.ExprStmt)
	if prefix, suffix, can := b.interruptible(b.loop); ok && can && b.callee(stmt.X) == "time.Sleep" && b.isDeaf() {
		sleep := ast.Unparen(stmt.X).(*ast.CallExpr)
		b.splice(stmt.Pos(), sleep.Args[0].Pos(), prefix)
		b.splice(sleep.Args[0].End(), stmt.End(), suffix)
	}
	return true
}

// isScheduled reports whether x is the pause of for _, pause := range schedule.
func (b *backoff) isScheduled(x ast.Expr) bool {
	head, ok := b.head.Node().(*ast.RangeStmt)
	return ok && head.Value != nil && b.equal(head.Value, x)
}

func (b *backoff) isDeaf() bool {
	return slices.ContainsFunc(b.retry.Failures, func(f model.Failure) bool { return f.Pause.Deaf })
}

// steady returns the part of a length that is the same for each attempt: all of a
// fixed one, and the step of time.Duration(i+1) * step. It is nil if there is none.
func (b *backoff) steady(x ast.Expr) ast.Expr {
	if !b.counts(b.loop, x) {
		return x
	}
	product, ok := ast.Unparen(x).(*ast.BinaryExpr)
	if !ok || product.Op != token.MUL {
		return nil
	}
	count, step := product.X, product.Y
	if b.counts(b.loop, step) {
		count, step = step, count
	}
	if b.counts(b.loop, step) || contains(count, func(x *ast.BinaryExpr) bool { return x.Op == token.MUL }) {
		return nil
	}
	return step
}

// number spells the number of the attempt at pos, and the statement that has to count it.
func (b *backoff) number(pos token.Pos) (attempt, count string, ok bool) {
	if recursion, ok := b.head.Node().(*ast.CallExpr); ok {
		attempt, ok = b.depth(recursion, pos)
		return attempt, "", ok
	}
	if v, _ := b.index(b.loop); !b.ongoing && b.visible(v, pos) {
		return asInt(v), "", true
	}
	if b.counter == "" {
		b.counter = b.declare(b.start(), "retries", "failures")
		b.before(b.start(), b.counter+" := 0")
	}
	return b.counter, b.counter + "++", true
}

// depth spells how deep a recursion is, from the parameter that it counts up or down.
func (b *backoff) depth(recursion *ast.CallExpr, pos token.Pos) (string, bool) {
	for _, arg := range recursion.Args {
		step, ok := arg.(*ast.BinaryExpr)
		if !ok || !b.visible(b.variable(step.X), pos) || !isInteger(b.info.TypeOf(step)) || isDuration(b.info.TypeOf(step)) {
			continue
		}
		switch n := asInt(b.variable(step.X)); step.Op {
		case token.ADD:
			return n, true
		case token.SUB:
			return code("$max(%d-%s, 0)", max(int(b.retry.Attempts), unknownDoublings), n), true
		}
	}
	return "", false
}

// addPauses adds a pause to the failures that have none.
func (b *backoff) addPauses() bool {
	var exits []exit
	hurried := slices.DeleteFunc(slices.Clone(b.retry.Failures), func(f model.Failure) bool { return flawOf(b.retry, f.Pause) != missing })
	for _, failure := range hurried {
		rounds := slices.DeleteFunc(b.followLoop(b.loop, &failure.Cause, b.waits).rounds, func(e exit) bool { return e.paused })
		// The failure is not seen here, or looks like a success.
		if b.ongoing && (len(rounds) == 0 || slices.ContainsFunc(rounds, func(e exit) bool { return b.success.reaches(e.at) && !b.failsWithError(failure.Cause, e) })) {
			return false
		}
		exits = append(exits, slices.DeleteFunc(rounds, func(e exit) bool { return slices.Contains(exits, e) })...)
	}
	if len(hurried) == 0 {
		return true
	}
	if b.isFor() && b.body.Contains(b.attempt.call) && !b.ongoing && (b.waits == nil || exits == nil) {
		b.pauseFirst()
		return true
	}
	for _, e := range exits {
		attempt, count, ok := b.number(e.pos())
		if !ok {
			return false
		}
		text := b.sleep(b.loop, b.backoff(constantBase(defaultBase), attempt, e.pos()))
		if count != "" {
			text = count + "\n" + text
		}
		if b.ongoing && b.success.reaches(e.at) {
			text = code("if %s != nil {\n%s\n}", b.attempt.err.Name(), text)
		}
		b.insertAt(e, text)
	}
	return exits != nil
}

// failsWithError reports whether the attempt's error tells a failure from a success at an exit.
func (b *backoff) failsWithError(cause model.Cause, e exit) bool {
	return b.visible(b.attempt.err, e.pos()) && (b.attempt.resp == nil || cause.Kind != model.Status && cause.Kind != model.BodyBroken)
}

// pauseFirst begins each turn but the first with a pause, so that none follows the last.
func (b *backoff) pauseFirst() {
	top := b.body.Node().Pos() + 1
	attempt, count, _ := b.number(top)
	text := b.sleep(b.loop, b.backoff(constantBase(defaultBase), attempt, top))
	if _, first := b.index(b.loop); count == "" {
		b.after(top, code("if %s > %d {\n%s\n}", attempt, first, text))
		return
	}
	b.after(top, code("if %s > 0 {\n%s\n}\n%s", attempt, text, count))
}

// resetCounter has a loop that goes on after a success start again with short pauses.
func (b *backoff) resetCounter() bool {
	if !b.ongoing || b.counter == "" {
		return true
	}
	for _, e := range b.success.rounds {
		text := b.counter + " = 0"
		for _, failure := range b.retry.Failures {
			if !b.followLoop(b.loop, &failure.Cause, nil).reaches(e.at) {
				continue
			} else if !b.failsWithError(failure.Cause, e) {
				return false
			}
			text = code("if %s == nil {\n%s = 0\n}", b.attempt.err.Name(), b.counter)
		}
		b.insertAt(e, text)
	}
	return true
}
