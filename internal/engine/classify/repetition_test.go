package classify

import (
	"slices"
	"testing"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

type on = map[trace.Cause]course

var (
	once        = times(1)
	checked     = once.showing(trace.StatusRead)
	thrice      = times(3, sleeps)
	dial, get   = Subject{Protocol: trace.Dial}, Subject{Protocol: trace.HTTP, Method: "GET"}
	stream      = Subject{Stream: true}
	awaitsEvent = waits(trace.Wait{Event: true})
)

func retried(v Verdict) (causes []trace.Cause) {
	if v.Retry != nil {
		for _, f := range v.Retry.Failures {
			causes = append(causes, f.Cause)
		}
	}
	return causes
}

func TestOutcome(t *testing.T) {
	discarded, untilDeadline := once.showing(trace.BodyClosed), forever(sleeps).showing(trace.Ended)
	for _, test := range []struct {
		name string
		script
		want trace.Outcome
	}{
		{"retry", script{success: once, failure: thrice}, trace.Retries},
		{"retry with a new payload, after a pause", script{success: once, failure: times(3, sleeps, newPayload)}, trace.Retries},
		{"fallback to another payload", script{success: once, failure: times(3, newPayload)}, trace.Polls},
		{"failover", script{success: once, failure: times(3, sleeps, newTarget)}, trace.Moves},
		{"a failure ends the loop", script{success: forever(sleeps), failure: once}, trace.Stops},
		{"not reached", script{success: never}, trace.NotPlayed},

		{"poll", script{success: forever(sleeps), failure: forever(sleeps)}, trace.Polls},
		{"poll with a pause of its own for failures", script{success: forever(sleeps), failure: forever(waits(pauseAt(2, 2*second)))}, trace.Retries},
		{"poll with a second pause that is just as long", script{success: forever(sleeps), failure: forever(waits(pauseAt(2, second)))}, trace.Polls},
		{"poll that skips its pause on failure", script{success: forever(sleeps), failure: forever()}, trace.Retries},
		{"poll whose pause may be in a skipped call", script{success: forever(sleeps), failure: forever().showing(trace.Skipped)}, trace.Polls},
		{"loop on events", script{success: forever(awaitsEvent), failure: forever(awaitsEvent)}, trace.Polls},
		{"consumer", script{success: once, failure: forever(waits(trace.Wait{Item: true}))}, trace.Polls},
		{"spin", script{success: forever(), failure: forever()}, trace.Retries},

		{"batch of targets", script{success: forever(newTarget), failure: forever(newTarget)}, trace.Moves},
		{"batch of payloads", script{success: forever(newPayload), failure: forever(sleeps, newPayload)}, trace.Moves},
		{"batch of a count of calls", script{success: times(3), failure: times(3)}, trace.Polls},
		{"batch that repeats a page that fails", script{success: forever(newTarget), failure: times(3)}, trace.Retries},

		{"stream that is reopened", script{Subject: stream, success: forever(sleeps), failure: forever(sleeps)}, trace.Retries},
		{"stream for each tick", script{Subject: stream, success: once, failure: forever(waits(trace.Wait{Tick: true}))}, trace.Polls},
		{"reconnect to a new address", script{Subject: dial, success: once, failure: forever(backsOff, newTarget)}, trace.Retries},
		{"dial one address after another", script{Subject: dial, success: once, failure: forever(sleeps, newTarget)}, trace.Moves},
		{"request to a new address", script{Subject: get, success: once, failure: forever(backsOff, newTarget)}, trace.Moves},
		{"lazy dial in a poll", script{Subject: dial, success: once.resting(pauseAt(1, second)), failure: forever(sleeps)}, trace.Polls},
		{"lazy dial on events", script{Subject: dial, success: once.resting(trace.Wait{Event: true}), failure: forever(awaitsEvent)}, trace.Polls},
		{"dial with a pause of its own", script{Subject: dial, success: once.resting(pauseAt(2, second)), failure: forever(sleeps)}, trace.Retries},

		{"probe", script{Subject: get, success: discarded, failure: untilDeadline}, trace.Stops},
		{"probe that reads the answer", script{Subject: get, success: discarded.showing(trace.BodyRead), failure: untilDeadline}, trace.Retries},
		{"probe that posts", script{Subject: Subject{Method: "POST"}, success: discarded, failure: untilDeadline}, trace.Retries},
		{"probe that counts", script{Subject: get, success: discarded, failure: untilDeadline.showing(trace.Counted)}, trace.Retries},
		{"probe with no end", script{Subject: get, success: discarded, failure: forever(sleeps)}, trace.Retries},
		{"probe that backs off", script{Subject: get, success: discarded, failure: forever(backsOff).showing(trace.Ended)}, trace.Retries},

		{"it waits for a 202", script{success: thrice.showing(trace.StatusRead), statuses: map[int]course{202: checked}, failure: thrice, others: on{unavailable: thrice}}, trace.Retries},
		{"it stops on all but a 200", script{success: thrice.showing(trace.StatusRead), statuses: map[int]course{202: checked}, failure: thrice, others: on{unavailable: once}}, trace.Polls},
	} {
		if got := test.verdict(); got.Outcome != test.want || (got.Retry != nil) != (test.want == trace.Retries) {
			t.Errorf("%s: got %q with the retry %v, want %q", test.name, got.Outcome, got.Retry, test.want)
		}
	}
}

func TestRetriedCauses(t *testing.T) {
	for _, test := range []struct {
		name string
		script
		want []trace.Cause
	}{
		{"some statuses", script{success: checked, failure: thrice, others: on{unavailable: thrice, badRequest: once}}, []trace.Cause{refused, unavailable}},
		{"the status is never read", script{success: once, failure: thrice, others: on{unavailable: thrice}}, []trace.Cause{refused}},
		{"the body is never read", script{Subject: get, success: once, failure: once, others: on{cutOff: thrice}}, nil},
		{"the body is read", script{Subject: get, success: once.showing(trace.BodyRead), failure: once, others: on{cutOff: thrice}}, []trace.Cause{cutOff}},
		{"only a status fails over", script{success: checked, failure: thrice, others: on{unavailable: times(3, newTarget)}}, []trace.Cause{refused}},

		{"401 with the same token", script{success: checked, failure: once, others: on{expired: thrice}}, []trace.Cause{expired}},
		{"401 is mended by a new token", script{success: checked, failure: once, others: on{expired: times(3, newCredentials)}}, nil},
		{"401 is mended by another call", script{success: checked, failure: once, others: on{expired: times(3, afterOthers)}}, nil},
		{"401 is sent once more", script{success: checked, failure: once, others: on{expired: times(2)}}, nil},
		{"401 is one of two attempts at anything", script{success: checked, failure: times(2), others: on{expired: times(2)}}, []trace.Cause{refused, expired}},
		{"400 is not mended by a new token", script{success: checked, failure: once, others: on{badRequest: times(3, newCredentials)}}, []trace.Cause{badRequest}},
		{"400 is mended by another payload", script{success: checked, failure: once, others: on{badRequest: times(3, sleeps, newPayload)}}, nil},

		{"404 alone is awaited", script{success: checked, failure: thrice, others: on{notFound: thrice}}, []trace.Cause{refused}},
		{"404 among statuses is retried", script{success: checked, failure: once, others: on{unavailable: thrice, notFound: thrice}}, []trace.Cause{unavailable, notFound}},
		{"404 beside a doubt is awaited", script{success: checked, failure: once, others: on{unavailable: times(3, inDoubt), notFound: thrice}}, []trace.Cause{unavailable}},
	} {
		if got := retried(test.verdict()); !slices.Equal(got, test.want) {
			t.Errorf("%s: it retries %v, want %v", test.name, got, test.want)
		}
	}
}

func TestUnsure(t *testing.T) {
	starved := once.showing(trace.Starved)
	for _, test := range []struct {
		name string
		script
		want trace.Outcome
	}{
		{"no fuel for a success", script{success: starved, failure: thrice}, trace.Unfinished},
		{"no fuel for a failure", script{success: once, failure: starved}, trace.Unfinished},
		{"a skipped call hides the operation", script{success: never.showing(trace.Skipped)}, trace.Unfinished},
		{"a skipped call after a failure", script{success: once, failure: once.showing(trace.Skipped)}, trace.Stops},
		{"no fuel for one failure of two", script{success: checked, failure: thrice, others: on{unavailable: starved}}, trace.Retries},
	} {
		if got := test.verdict(); got.Outcome != test.want || !got.Unsure || got.Retry != nil && (!got.Retry.Partial || !got.Retry.Varies) {
			t.Errorf("%s: got %+v, want an unsure %q", test.name, got, test.want)
		}
	}
	if got := (script{success: once, failure: thrice}).verdict(); got.Unsure || got.Retry.Partial || got.Retry.Varies {
		t.Errorf("with nothing lost: unsure: %t, %+v", got.Unsure, got.Retry)
	}
}

func TestHowARetryEnds(t *testing.T) {
	type ending struct {
		attempts               trace.Attempts
		ended, budget, ongoing bool
	}
	for name, test := range map[string]struct {
		script
		want ending
	}{
		"a count":               {script{success: once, failure: times(20)}, ending{attempts: 20}},
		"never":                 {script{success: once, failure: forever()}, ending{attempts: trace.Unlimited}},
		"an unknown count":      {script{success: once, failure: forever().showing(trace.MayStop)}, ending{attempts: trace.AttemptsUnknown}},
		"a deadline":            {script{success: once, failure: forever().showing(trace.Ended)}, ending{attempts: trace.Unlimited, ended: true}},
		"a budget":              {script{success: once, failure: thrice.showing(trace.Budgeted)}, ending{attempts: 3, budget: true}},
		"not even on a success": {script{success: forever(), failure: forever()}, ending{attempts: trace.Unlimited, ongoing: true}},
	} {
		if r := test.verdict().Retry; (ending{r.Attempts, r.Ended, r.Budget, r.Ongoing}) != test.want {
			t.Errorf("%s: got %+v, want %+v", name, r, test.want)
		}
	}
}

func TestEachFailureHasItsOwnPause(t *testing.T) {
	failures := script{success: checked, failure: forever(backsOff), others: on{
		unavailable: forever(sleeps), badRequest: forever(backsOff, inDoubt),
	}}.verdict().Retry.Failures
	if first := failures[0]; first.Pause.Growth != trace.Exponential || !first.Pause.Uncapped || !first.Sure {
		t.Errorf("the failure that is played to its end: %+v", first)
	}
	if other := failures[1]; other.Pause.Growth != trace.Fixed {
		t.Errorf("a failure that first waits as long, in the same place: %+v", other)
	}
	if like := failures[2]; like.Pause.Growth != trace.Exponential || like.Pause.Uncapped || like.Sure {
		t.Errorf("a failure that waits like the first: %+v", like)
	}
}

func TestBackoffThatIsResetTooEarly(t *testing.T) {
	read := script{success: forever(sleeps), failure: forever(sleeps)}.subject()
	connect := script{success: once, failure: forever(backsOff)}.subject()
	if got := Repetition([]Subject{read, connect})[0].Outcome; got != trace.Retries {
		t.Errorf("a failure that shares the pause of a backoff: %q", got)
	}
}

func TestSubjectsShareALongPlay(t *testing.T) {
	lateBend := func(i int, a *trace.Attempt) { a.Wait = pauseAt(1, second*int64(max(i*i-3, 1))) }
	var subjects []Subject
	var long []int
	for i, failure := range []course{times(20, sleeps), times(20, sleeps), times(9, lateBend)} {
		s := script{success: once, failure: failure}.subject()
		play := s.Play
		s.Play = func(cause *trace.Cause, status, attempts int) *trace.Play {
			if attempts == caps.LongAttempts {
				long = append(long, i)
			}
			return play(cause, status, attempts)
		}
		subjects = append(subjects, s)
	}
	var attempts []trace.Attempts
	for _, v := range Repetition(subjects) {
		attempts = append(attempts, v.Retry.Attempts)
	}
	if !slices.Equal(attempts, []trace.Attempts{20, 20, 9}) || !slices.Equal(long, []int{0, 2}) {
		t.Errorf("the attempts are %v, from long plays of %v", attempts, long)
	}
}

func TestPresumedCallBesideAPoll(t *testing.T) {
	poll, beside := script{success: forever(sleeps), failure: forever(sleeps)}, script{success: once, failure: forever(sleeps)}
	for presumed, want := range map[bool]trace.Outcome{true: trace.Polls, false: trace.Retries} {
		s := beside.subject()
		s.Presumed = presumed
		if got := Repetition([]Subject{poll.subject(), s})[1].Outcome; got != want {
			t.Errorf("presumed %v: got %q, want %q", presumed, got, want)
		}
	}
}

func TestRequest(t *testing.T) {
	for _, test := range []struct {
		name string
		sent trace.Sent
		each []step
		want trace.Request
	}{
		{"no key", trace.Sent{Method: "POST"}, nil, trace.Request{Method: "POST", Key: trace.KeyMissing}},
		{"headers that are not seen", trace.Sent{MayHaveKey: true}, nil, trace.Request{}},
		{"named by its hash", trace.Sent{Digested: true}, nil, trace.Request{}},
		{"sent only after asking", trace.Sent{}, []step{asked}, trace.Request{}},
		{"a key in the body", trace.Sent{KeyInBody: true}, nil, trace.Request{Key: trace.KeyStable}},
		{"one key", trace.Sent{HasKey: true}, nil, trace.Request{Key: trace.KeyStable}},
		{"a new key", trace.Sent{HasKey: true}, []step{newKey}, trace.Request{Key: trace.KeyFresh}},
		{"a key from unseen code", trace.Sent{HasKey: true, KeyUnseen: true}, []step{newKey}, trace.Request{}},
		{"a spent body", trace.Sent{MayHaveKey: true, SpentBody: true}, nil, trace.Request{SpentBody: true}},
		{"a spent body that may not be sent", trace.Sent{MayHaveKey: true, SpentBody: true}, []step{inDoubt}, trace.Request{}},
	} {
		each := append([]step{func(_ int, a *trace.Attempt) { a.HTTP = &test.sent }}, test.each...)
		if got := (script{success: once, failure: times(3, each...)}).verdict().Retry.Request; got != test.want {
			t.Errorf("%s: got %+v, want %+v", test.name, got, test.want)
		}
	}
}
