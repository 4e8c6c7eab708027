package report

import (
	"maps"
	"slices"

	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/summary"
	"github.com/resilint/resilint/internal/trace"
)

// A call through one of the user's interfaces has a time limit if every method that the
// program puts behind it has one. No package need see them all, but the command does.

// wiring is one package's share of that. Functions are named as in summaries, and sites by siteID.
type wiring struct {
	pkg        string // empty unless it is the user's
	main       bool
	targets    map[string][]string // by the method of an interface; see ir.Writers
	abstract   []string            // the targets that are methods of interfaces themselves
	duties     map[string]duty
	dispatches []dispatch
	limited    []string              // the dispatches that get a deadline on some path
	exposed    map[Exposure][]string // the methods of interfaces that requests and workers call
	uses       map[string][]use
	answered   []string // see trace.Trace
	timed      []string // the calls whose client has a timeout
	judged     []string // the calls that are a fault or an unknown by themselves
}

// A duty is a trace.Duty. An opaque one is that of a function of which too little is known.
type duty struct {
	context, other []string
	passes         []dispatch
	calls          []dispatch // of a function in a package that has no survey
	opaque         bool
}

type dispatch struct {
	site, method string
	bare         bool
}

func newWiring(prog program, result *summary.Result) (w wiring) {
	t := result.Trace
	if result.Summaries == nil {
		return w
	}
	name := func(name string) string { return nameID(prog, name) }
	site := func(s trace.Site) string { return siteID(prog, s) }
	through := func(d trace.Dispatch) dispatch { return dispatch{site(d.Site), name(d.Method), d.Bare} }
	w = wiring{pkg: name(t.Pkg), main: t.Main, targets: map[string][]string{}, duties: map[string]duty{}, exposed: map[Exposure][]string{}}
	for _, writers := range result.Summaries.Writers {
		for _, target := range writers.Targets {
			if target != ir.AnyMethod && target != ir.AnyOwnMethod && target != ir.LocalMethod {
				target = name(target)
			}
			w.targets[name(writers.Key)] = append(w.targets[name(writers.Key)], target)
		}
		w.abstract = append(w.abstract, mapped(writers.Abstract, name)...)
	}
	for method, d := range t.Duties {
		w.duties[name(t.Pkg+":"+method)] = duty{context: mapped(d.Context, site), other: mapped(d.Other, site), passes: mapped(d.Passes, through)}
	}
	for _, fn := range result.Summaries.Funcs {
		switch {
		case !fn.Active():
		case t.Duties == nil:
			w.duties[name(fn.Name)] = relayed(fn, name)
		case fn.Method && !fn.Site.Own:
			w.duties[name(fn.Name)] = duty{opaque: true} // no survey starts at generated code
		}
	}
	w.dispatches, w.uses, w.timed = mapped(t.Dispatches, through), usesOf(prog, result.Summaries), mapped(t.Timed, site)
	w.answered = mapped(t.Answered, name)
	for _, d := range t.Dispatches {
		if d.Limited {
			w.limited = append(w.limited, site(d.Site))
		}
		if d.Serves {
			w.exposed[finding.OnRequest] = append(w.exposed[finding.OnRequest], name(d.Method))
		} else if d.Works {
			w.exposed[finding.InWorker] = append(w.exposed[finding.InWorker], name(d.Method))
		}
	}
	judged := map[trace.Site]bool{}
	for _, call := range t.Calls() {
		if kind := call.Bound.Kind; kind == trace.Unbounded || kind == trace.BoundUnknown {
			judged[call.Path.LastOwn()] = true
		}
	}
	w.judged = slices.Sorted(slices.Values(mapped(slices.Collect(maps.Keys(judged)), site)))
	return w
}

// relayed returns the duty of a function that imports nothing of the network, and so has it only from what it calls.
func relayed(fn *ir.Func, name func(string) string) (d duty) {
	for in := range fn.Instrs() {
		switch ctx := in.In.Index(ir.Context); {
		case in.Op == ir.Apply:
			d.opaque = d.opaque || ctx >= 0
		case in.IsCall() || in.Op == ir.Closure || in.Op == ir.Bind:
			given := ctx >= 0 && in.Args[ctx] >= 0 && int(in.Args[ctx]) < len(fn.Params)
			d.calls = append(d.calls, dispatch{method: name(in.Name), bare: !given})
		}
	}
	for _, c := range fn.Consts {
		if c.Kind == ir.FuncConst {
			d.calls = append(d.calls, dispatch{method: name(c.Text), bare: true})
		}
	}
	return d
}

func mapped[T, U any](list []T, f func(T) U) (all []U) {
	for _, item := range list {
		all = append(all, f(item))
	}
	return all
}

// A dispatcher has the wiring of all packages.
type dispatcher struct {
	own, judged map[string]bool
	targets     map[string][]string
	duties      map[string]duty
	named       map[string][]string // the methods that have duties, by their last name
}

// answeredDispatches returns the sites of the calls through interfaces behind which every
// call has a limit, or is a fault or an unknown in its own right.
func answeredDispatches(parts []*part) map[string]bool {
	// Without a program, it is for importers to implement them.
	if !slices.ContainsFunc(parts, func(p *part) bool { return p.wiring.main }) {
		return nil
	}
	d := dispatcher{own: map[string]bool{}, judged: map[string]bool{}, targets: map[string][]string{}, duties: map[string]duty{}, named: map[string][]string{}}
	inProgram := linked(parts)
	for _, p := range parts {
		if d.own[p.wiring.pkg] = p.wiring.pkg != ""; p.unit.testing && !inProgram[p.unit.id] {
			continue // a mock is in no program
		}
		for method, targets := range p.wiring.targets {
			d.targets[method] = append(d.targets[method], targets...)
		}
		for method, duty := range p.wiring.duties {
			d.duties[method], d.named[ir.BaseName(method)] = duty, append(d.named[ir.BaseName(method)], method)
		}
		for _, site := range slices.Concat(p.wiring.judged, p.wiring.timed) {
			d.judged[site] = true
		}
	}
	for _, p := range parts {
		for _, method := range p.wiring.abstract {
			if d.targets[method] == nil {
				d.duties[method] = duty{opaque: true} // only reflection can have set it
			}
		}
	}
	answered, known := map[string]bool{}, map[dispatch]bool{}
	for _, p := range parts {
		for _, call := range p.wiring.dispatches {
			kind := dispatch{method: call.method, bare: call.bare}
			if _, ok := known[kind]; !ok {
				known[kind] = d.targets[call.method] != nil && d.answers(call.method, call.bare, map[dispatch]bool{})
			}
			if others, ok := answered[call.site]; others || !ok {
				answered[call.site] = known[kind]
			}
		}
	}
	return answered
}

// answers reports whether a method, or all that can be behind it if it is an interface's, leaves nothing to its caller.
func (d *dispatcher) answers(method string, bare bool, seen map[dispatch]bool) bool {
	if seen[dispatch{method: method, bare: bare}] {
		return true
	}
	seen[dispatch{method: method, bare: bare}] = true
	duty := d.duties[method]
	open := func(site string) bool { return !d.judged[site] }
	if !d.own[ir.PackageOf(method)] || duty.opaque || slices.ContainsFunc(duty.other, open) || bare && slices.ContainsFunc(duty.context, open) {
		return false
	}
	for _, call := range duty.calls {
		if d.own[ir.PackageOf(call.method)] && !d.answers(call.method, bare || call.bare, seen) {
			return false
		}
	}
	next := d.targets[method]
	if slices.Contains(next, ir.AnyOwnMethod) {
		next = slices.Concat(next, d.named[ir.BaseName(method)])
	}
	for _, inner := range duty.passes {
		if bare && open(inner.site) && (d.targets[inner.method] == nil || !d.answers(inner.method, bare, seen)) {
			return false
		}
	}
	return !slices.ContainsFunc(next, func(target string) bool {
		return target != ir.AnyOwnMethod && target != ir.LocalMethod && !d.answers(target, bare, seen)
	})
}

// answerGaps settles the time limit of the gaps at such calls. They stay gaps for the other
// rules, whose questions span both sides of the call.
func answerGaps(checks []*Check, entries []*Entry, answered map[string]bool) {
	open := func(g *Gap) bool { return !g.dispatches || !answered[g.site] }
	for _, entry := range entries {
		for _, call := range entry.Calls {
			if call.Gap != nil && !open(call.Gap) {
				call.Reason, call.Why = Dispatched, Explain(Dispatched)
			}
		}
	}
	for _, c := range checks {
		if c.gaps != nil && !slices.ContainsFunc(c.gaps, open) {
			*c = Check{Key: c.Key, Verdict: trace.Fine, Status: c.silent(), Place: c.Place, cause: c.cause}
		}
	}
}

// silent returns the status of a check that turns out to be fine.
func (c *Check) silent() Status {
	if c.Status == Excluded {
		return Excluded
	}
	return Silent
}
