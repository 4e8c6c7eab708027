package trace

import (
	"cmp"
	"time"
)

// A Retry is one layer of retries around one network operation.
type Retry struct {
	Form    RetryForm
	Library string // "backoff.Retry"; empty if written by hand
	// Path ends at the for statement or goto label, at the recursive call, or at
	// the call into the library.
	Path Path
	// Policy is where the attempts and pauses are decided: the end of Path, or
	// the place where a library's policy is built.
	Policy Site
	// Use is the call that asks for this operation to be retried: the one inside
	// the loop, or the one that hands the operation to a retry helper.
	Use Site

	Attempts Attempts
	Ended    bool // a deadline, or a context that cannot be seen, ends the retries
	Budget   bool // the retries draw on an allowance that outlives them
	Client   bool // the policy belongs to a client, and covers all of its calls
	Builtin  bool // a client library's own policy, which the user did not ask for
	Ongoing  bool // it also goes round after a success, as a consumer does
	// Discards reports that it throws away the answer to a GET that succeeds.
	Discards bool
	// Timed reports that it goes on until a time runs out, and counts no attempts.
	Timed bool
	// Outside is how many of the call's Limits span all attempts. The others
	// apply to each.
	Outside int

	// Failures are the ways to fail after which the operation is sent again.
	Failures []Failure
	// Partial reports that a cap was reached before every way to fail was tried.
	Partial bool
	Request Request
	// Courses has an entry for a success, and one for each way to fail that was tried.
	Courses []Course
	// Varies reports that in some course the next attempt may be another request, or follow a repair.
	Varies bool
}

// A RetryForm says how a retry is written.
type RetryForm string

// The forms of retry.
const (
	FormLoop      RetryForm = "loop"
	FormRecursion RetryForm = "recursion"
	FormLibrary   RetryForm = "library"
	FormDeclared  RetryForm = "declared" // by //resilint:retries
)

// Attempts is the most times that an operation is tried, the first included.
type Attempts int

// The attempts that are not a count.
const (
	AttemptsUnknown Attempts = 0
	Unlimited       Attempts = -1
)

// A Failure is one way for an attempt to fail, and what the retry does next.
type Failure struct {
	Cause
	// Sure is false if going round depends on a test of the failure that cannot
	// be worked out.
	Sure  bool
	Pause Pause
}

// A Cause is what goes wrong in an attempt.
type Cause struct {
	Kind CauseKind
	Code int // the HTTP status or gRPC code
}

// A CauseKind classifies a Cause.
type CauseKind string

// The kinds of cause.
const (
	Refused    CauseKind = "a refused connection"
	TimedOut   CauseKind = "a timeout"
	Broken     CauseKind = "a broken connection"
	BodyBroken CauseKind = "a failed read of the body"
	Status     CauseKind = "status"
	Code       CauseKind = "code"
	NoRows     CauseKind = "sql.ErrNoRows"
	Constraint CauseKind = "a constraint violation"
)

// A Pause describes the waits between attempts.
type Pause struct {
	Growth Growth
	Site   Site          // the call that waits, if it is written by hand
	Loop   Site          // the loop within that call in which it waits, if there is one
	First  time.Duration // zero if it cannot be worked out
	Total  time.Duration // of all the pauses until the retry gives up; zero if that is not known
	Jitter bool
	// Uncapped reports that the waits are known to grow without end.
	Uncapped bool
	// Overflow is the attempt after which the wait overflows, or zero.
	Overflow int
	// Hinted reports that the server's answer, such as Retry-After, sets the wait.
	Hinted bool
	// Bare reports that the number in that answer is given no unit, and so counts nanoseconds.
	Bare bool
	// Deaf reports that the wait ignores a live context.
	Deaf bool
}

// Growth is how the waits change from one attempt to the next.
type Growth string

// The kinds of growth.
const (
	GrowthUnknown Growth = ""
	NoPause       Growth = "none"
	Fixed         Growth = "fixed"
	Linear        Growth = "linear"
	Exponential   Growth = "exponential"
	Stuck         Growth = "stuck" // written to grow, but does not
)

// A Request describes what a retry sends again.
type Request struct {
	Method string // the HTTP method, if it is known
	// AnyMethod reports that a transport retries without looking at the method.
	AnyMethod bool
	Key       KeyState
	KeySet    Site // where the idempotency key is set
	// SpentBody reports that later attempts read a body that the first used up.
	SpentBody bool
	// BodyUnseen reports that the caller supplies the body, so there may be none.
	BodyUnseen bool
	Built      Site // where the request is made
}

// A KeyState says whether a request carries an idempotency key.
type KeyState string

// The states of a key.
const (
	KeyUnknown KeyState = ""
	KeyMissing KeyState = "missing"
	KeyStable  KeyState = "stable"
	KeyFresh   KeyState = "fresh" // made anew for each attempt
)

// Where returns the place at which the layer was added.
func (r *Retry) Where() Site {
	if r.Form == FormLibrary || r.Use.Func != r.Policy.Func {
		return cmp.Or(r.Use, r.Policy)
	}
	return r.Policy
}
