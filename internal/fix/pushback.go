package fix

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// maxRetryAfter is the longest that a server can make a fixed retry wait, in seconds.
const maxRetryAfter = 120

var (
	tooManyRequests = model.Cause{Kind: model.Status, Code: 429}
	unavailable     = model.Cause{Kind: model.Status, Code: 503}
)

// ObeyRetryAfter makes a retry wait as long as the server asks.
func (d *Draft) ObeyRetryAfter(call *model.Call, retry *model.Retry) *analysis.SuggestedFix {
	return d.build("Wait as long as Retry-After asks", func() bool {
		if retry.Client {
			return d.obeyInClient(retry)
		}
		return d.obey(call, retry)
	})
}

// ignores reports whether a retry goes round on a status without regard to Retry-After.
func ignores(retry *model.Retry, cause model.Cause) bool {
	f, ok := retry.Retried(cause)
	return ok && f.Sure && !f.Pause.Hinted && f.Pause.Growth != model.GrowthUnknown
}

func (d *Draft) obey(call *model.Call, retry *model.Retry) bool {
	causes := slices.DeleteFunc([]model.Cause{tooManyRequests, unavailable}, func(c model.Cause) bool { return !ignores(retry, c) })
	l, inLoop := loop{}, retry.Form != model.FormLibrary
	attempt, below, ok := d.attemptOf(call, retry)
	if inLoop {
		l, ok = d.loopOf(call, retry)
		attempt, below = l.attempt, l.below
	}
	steps, complete := d.steps(below)
	if !ok || !complete {
		return false
	}
	// The wait goes where the response is at hand, if only the retry gets there.
	origin := attempt
	for _, s := range steps {
		if origin.resp != nil && d.returnsResponse(s, causes) {
			break
		} else if !d.calledOnce(s) {
			return false
		}
		origin = s
	}
	// The fix of another rule's finding may have seen to it.
	claim := declared{origin.call.Node(), "Retry-After"}
	if d.names = append(d.names, claim); origin.resp == nil || slices.Contains(d.file.names, claim) {
		return false
	}
	if inLoop && origin == attempt {
		return d.try(func() bool { return d.lengthenPauses(l, retry, causes) }) || d.waitAtRounds(l, causes)
	}
	var lib library
	if _, use := d.callAt(retry.Path.Last()); !inLoop && use != nil && origin == attempt {
		lib = d.libraryOf(use)
	}
	returns := slices.DeleteFunc(d.returnsAfter(origin, causes), d.follow(origin, &model.Cause{Kind: model.BodyBroken}).reaches)
	for _, c := range returns {
		if !d.try(func() bool { return d.handOverWait(lib, origin, c) }) && !d.waitAt(exit{at: c}, origin) {
			return false
		}
	}
	return len(returns) > 0
}

// readSeconds spells an if statement that runs then with the seconds of Retry-After.
func readSeconds(resp *types.Var, then string) string {
	header := resp.Name() + ".Header"
	if isResty(resp) {
		header += "()"
	}
	return code("if seconds, err := $strconv.Atoi(%s.Get(\"Retry-After\")); err == nil && seconds > 0 {\n%s\n}", header, then)
}

// askedSeconds is the wait that [readSeconds] has read.
var askedSeconds = code("$time.Duration($min(seconds, %d)) * $time.Second", maxRetryAfter)

// askedOf spells the wait that a response asks for, with resil.
func askedOf(resp *types.Var) string {
	name := resp.Name()
	if isResty(resp) {
		name += ".RawResponse"
	}
	return code("$min($resil.RetryAfter(%s), %s)", name, duration(maxRetryAfter*time.Second))
}

// lengthenPauses adds the server's wait to the loop's own, which keeps its jitter.
func (d *Draft) lengthenPauses(l loop, retry *model.Retry, causes []model.Cause) bool {
	resp := l.attempt.resp
	for _, p := range d.pauses(l, retry) {
		passes := func(cause model.Cause) bool { return d.leadsTo(l, &cause, p) }
		if !slices.ContainsFunc(causes, passes) {
			continue
		}
		stmt := statement(d.cursorOf(p.length))
		if p.ticker != nil || !d.visible(resp, stmt.Node().Pos()) {
			return false
		}
		if d.helpers() && !isResty(resp) {
			d.insert(p.length.End(), " + "+askedOf(resp))
			continue
		}
		wait := d.declare(p.stmt, "retryAfter")
		read := readSeconds(resp, wait+" = "+askedSeconds)
		if passes(model.Cause{Kind: model.Broken}) {
			read = code("if %s != nil {\n%s\n}", resp.Name(), read)
		}
		d.before(stmt, code("var %s $time.Duration\n%s", wait, read))
		d.insert(p.length.End(), " + "+wait)
	}
	return !slices.ContainsFunc(causes, func(cause model.Cause) bool {
		return !slices.ContainsFunc(d.pauses(l, retry), func(p pause) bool { return d.leadsTo(l, &cause, p) })
	})
}

func (d *Draft) waitAtRounds(l loop, causes []model.Cause) bool {
	exits := d.roundsAfter(l, causes)
	return exits != nil && !slices.ContainsFunc(exits, func(e exit) bool {
		return l.ongoing && d.followLoop(l, nil, nil).reaches(e.at) || !d.waitAt(e, l.attempt)
	})
}

// waitAt adds a pause of its own for the server's wait.
func (d *Draft) waitAt(e exit, s step) bool {
	sleep := func(length string) string {
		if ctx, ok := d.contextAt(e.at); ok {
			return code("select {\ncase <-%s.Done():\ncase <-$time.After(%s):\n}", ctx, length)
		}
		return code("$time.Sleep(%s)", length)
	}
	text := readSeconds(s.resp, sleep(askedSeconds))
	if d.helpers() {
		text = sleep(askedOf(s.resp))
	}
	if d.answered(s, e.at) != "" && (!d.helpers() || isResty(s.resp)) {
		text = code("if %s != nil {\n%s\n}", s.resp.Name(), text)
	}
	d.insertAt(e, text)
	return d.visible(s.resp, e.pos())
}

// handOverWait gives the wait to cenkalti/backoff, which takes it as an error.
func (d *Draft) handOverWait(lib library, s step, ret cursor) bool {
	values, ok := d.returned(ret)
	if !ok || !lib.is(cenkaltiPath) || !lib.has("RetryAfter") || errorOf(ret) == nil || !d.makesError(errorOf(ret)) ||
		!d.visible(s.resp, ret.Node().Pos()) || d.answered(s, ret) != "" ||
		contains(ret.Node(), func(id *ast.Ident) bool { return id.Name == "err" || id.Name == "seconds" }) {
		return false
	}
	last := len(values) - 1
	values[last] = lib.code(`$fmt.Errorf("%%w: %%w", %s, @RetryAfter($min(seconds, %d)))`, values[last], maxRetryAfter)
	d.before(ret, readSeconds(s.resp, "return "+strings.Join(values, ", ")))
	return true
}

// obeyInClient swaps retryablehttp's LinearJitterBackoff for its twin that reads the header.
func (d *Draft) obeyInClient(retry *model.Retry) bool {
	s, ok := d.setupAt(retry.Policy)
	if !ok {
		return false
	}
	lib, name := d.libraryOf(s.made.Node()), lastName(d.setting(s, "Backoff"))
	if !lib.is(retryablePath) || name == nil || d.info.Uses[name] != lib.Scope().Lookup("LinearJitterBackoff") || !lib.has("RateLimitLinearJitterBackoff") {
		return false
	}
	d.replace(name, "RateLimitLinearJitterBackoff")
	return true
}
