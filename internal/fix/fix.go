// Package fix builds the text edits that mend findings.
//
// A fix is offered only where the trace and the source show that it leaves working
// code as it was. Package proof has the arguments that several fixes share, and each
// family of fixes has a package that writes its edits with package edit.
package fix

import (
	"cmp"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/fix/attempt"
	"github.com/resilint/resilint/internal/fix/backoff"
	"github.com/resilint/resilint/internal/fix/edit"
	"github.com/resilint/resilint/internal/fix/fanout"
	"github.com/resilint/resilint/internal/fix/giveup"
	"github.com/resilint/resilint/internal/fix/proof"
	"github.com/resilint/resilint/internal/fix/propagate"
	"github.com/resilint/resilint/internal/fix/pushback"
	"github.com/resilint/resilint/internal/fix/resend"
	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/fix/timeout"
	"github.com/resilint/resilint/internal/trace"
)

// ResilPath is the module of the run-time helpers, which fixes may import.
const ResilPath = edit.ResilPath

// Options choose how fixes are written.
type Options = edit.Options

// A Mender builds the fixes of one package.
type Mender struct {
	trace   *trace.Trace
	options Options
	// Most packages have no finding, and need neither of these.
	prover func() *proof.Prover
	editor func() *edit.Editor
}

// New returns the mender for the package of pass.
func New(pass *analysis.Pass, t *trace.Trace, options Options) *Mender {
	m := &Mender{trace: t, options: options}
	m.prover = sync.OnceValue(func() *proof.Prover {
		return proof.New(&source.Package{Fset: pass.Fset, Types: pass.Pkg, Info: pass.TypesInfo, Root: inspector.New(pass.Files).Root()}, t)
	})
	m.editor = sync.OnceValue(func() *edit.Editor { return edit.NewEditor(pass, m.prover().Package, options) })
	return m
}

// Mend gives a finding its fix, if there is a safe one.
func (m *Mender) Mend(c *finding.Check) {
	remedy := m.remedy
	if c.Members != nil {
		remedy = m.jointRemedy
	}
	if message, mend := remedy(c); mend != nil && c.Local() {
		c.Fix, c.Premises = m.editor().Build(c.Place, message, mend)
	}
}

// maxPasted is how many calls may each get a limit of their own in place of one edit for all.
const maxPasted = 3

// jointRemedy is remedy for a finding that has members.
func (m *Mender) jointRemedy(c *finding.Check) (message string, mend func(*edit.Draft) bool) {
	if call := c.Subject.Call; c.Rule == "notimeout" && c.Cause == call.Channel && call.Protocol == trace.GRPC {
		return "Add an interceptor that sets a deadline", func(d *edit.Draft) bool { return timeout.Channel(d, m.prover()) }
	}
	if message, mend = m.remedy(&c.Members[0]); mend == nil || len(c.Members) > maxPasted || sharesPlace(c.Members) {
		return "", nil
	}
	return message, func(d *edit.Draft) bool {
		return proof.Every(c.Members, func(member finding.Check) bool {
			_, mend := m.remedy(&member)
			d.Place = member.Place
			return mend != nil && member.Local() && mend(d)
		})
	}
}

// sharesPlace reports whether two of the checks stand at one call, which their fixes would both edit.
func sharesPlace(checks []finding.Check) bool {
	places := map[trace.Site]bool{}
	for _, c := range checks {
		places[c.Place] = true
	}
	return len(places) < len(checks)
}

// Spares returns the fixes for the faults that only an importer can find, by giving
// the package's calls a context without a deadline. Each is in a check that has only
// the rule, key and place of such a fault. They come after the fixes of findings.
func (m *Mender) Spares() (spares []finding.Check) {
	done := map[trace.Site]bool{}
	spare := func(key string, site trace.Site, message string, mend func(*edit.Draft) bool) {
		if done[site] || site.Pkg != m.trace.Pkg || !site.Own || site.Test {
			return
		}
		done[site] = true
		c := finding.Check{Rule: "notimeout", Key: key, Place: site, Cause: site}
		if c.Fix, c.Premises = m.editor().Build(site, message, mend); c.Fix != nil {
			spares = append(spares, c)
		}
	}
	for _, call := range m.trace.Calls() {
		switch own := call.Path.LastOwn(); {
		case m.trace.Main || call.Bound.Kind != trace.CallersDuty || !proof.Brief(call):
		case call.Client.Own:
			open := *call
			open.Bound.Client, open.Bound.Setting = call.Client, "Timeout"
			spare(finding.ClientKey(call.Client), call.Client, "Set the client's Timeout", func(d *edit.Draft) bool { return timeout.Client(d, m.prover(), &open) })
		default:
			spare(own.Key(), own, "Add a timeout", func(d *edit.Draft) bool { return timeout.Operation(d, m.prover(), own) })
		}
	}
	return spares
}

// remedy returns what may mend a kind of finding, or nil if it takes a decision that only its author can make.
func (m *Mender) remedy(c *finding.Check) (message string, mend func(*edit.Draft) bool) {
	switch p, s := m.prover, c.Subject; c.Category() {
	case "notimeout/client":
		return "Set the client's " + s.Call.Bound.Setting, func(d *edit.Draft) bool { return timeout.Client(d, p(), s.Call) }
	case "notimeout/context", "notimeout/call", "notimeout/sql":
		return "Add a timeout", func(d *edit.Draft) bool { return timeout.Call(d, p(), s.Call) }
	case "notimeout/connection":
		return "Set a deadline on the connection", func(d *edit.Draft) bool { return timeout.Conn(d, p(), s.Call) }
	case "notimeout/server":
		return "Set ReadHeaderTimeout", func(d *edit.Draft) bool { return timeout.Server(d, s.Server) }
	case "innerdeadline/longer":
		return "Lower the timeout to " + s.Outer.Length.String(), func(d *edit.Draft) bool { return timeout.Lower(d, p(), s.Call, s.Inner, s.Outer) }
	case "lostdeadline/replaced", "lostdeadline/omitted":
		return "Pass on the caller's context", func(d *edit.Draft) bool { return propagate.Pass(d, p(), s.Call) }
	case "naiveretry/no-pause":
		return "Back off exponentially, with jitter", func(d *edit.Draft) bool { return backoff.AddPause(d, p(), s.Call, s.Retry) }
	case "naiveretry/fixed-pause", "naiveretry/no-jitter":
		return "Add jitter to the pause", func(d *edit.Draft) bool { return backoff.Jitter(d, p(), s.Retry) }
	case "retrylogical/http", "retrylogical/grpc":
		return "Stop retrying a request that is rejected", func(d *edit.Draft) bool { return giveup.Stop(d, p(), s.Call, s.Retry) }
	case "pushback/ignored", "pushback/incidental":
		return "Wait as long as Retry-After asks", func(d *edit.Draft) bool { return pushback.Obey(d, p(), s.Call, s.Retry) }
	case "unsaferetry/fresh-key":
		return "Make the idempotency key before the retry", func(d *edit.Draft) bool { return resend.Key(d, p(), s.Retry) }
	case "unsaferetry/spent-body":
		return "Give each attempt a new body", func(d *edit.Draft) bool { return resend.Body(d, s.Call, s.Retry) }
	case "nobulkhead/fan-out":
		return "Limit the goroutines in flight", func(d *edit.Draft) bool { return fanout.Limit(d, p(), s.Call.FanOut) }
	}
	return "", nil
}

// Usages sums up how the package reaches the calls of the user's other packages,
// for the premises of their fixes. Its keys are those of trace.Premise.
func (m *Mender) Usages() map[string]trace.Usage {
	usages := map[string]trace.Usage{}
	for _, call := range m.trace.Calls() {
		site := call.Path.LastOwn()
		if site.Pkg == m.trace.Pkg {
			continue
		}
		follows := proof.MayFollow(call, m.options.Timeout) && (call.Past.Calls == nil || m.prover().Follows(call, m.options.Timeout))
		u := usages[site.Key()]
		usages[site.Key()] = trace.Usage{
			Needs:    max(u.Needs, proof.Needs(call, m.options.Timeout, follows)),
			Detached: u.Detached || !follows,
			Deadline: min(cmp.Or(u.Deadline, trace.Forever), attempt.Deadline(call)),
		}
	}
	return usages
}
