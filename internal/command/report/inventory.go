package report

import (
	"cmp"
	"hash/maphash"
	"path"
	"slices"
	"time"

	"golang.org/x/mod/module"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/summary"
	"github.com/resilint/resilint/internal/trace"
)

// An Entry is a place where work starts, with the calls that it reaches.
type Entry struct {
	Kind    trace.EntryKind
	Name    string
	Package string
	Place   Place
	Calls   []*Call
	Total   Total

	function string // of an EntryFunction; see nameID
}

// A Call is one network operation reached along one path, or the point where the
// analysis lost sight of a path.
type Call struct {
	Via       []*Frame // the user's functions on the way, outermost first
	Operation string   // empty for a gap
	Through   string   // the third-party function that the user calls to reach it
	Place     Place    // the last call in the user's code
	Package   string   // of Place
	Verdict   trace.Verdict
	Doubt     trace.Reason // why the verdict is unknown
	Exposure  Exposure
	Checks    []*Check // the answers for this call that are not fine

	Bound    trace.BoundKind
	Why      string       // explains a gap, or a Bound other than Limited
	Reason   trace.Reason // classifies Why if the Bound is unknown, as a gap's is
	Limit    *Limit       // what ends a stalled attempt
	Budget   *Limit       // the outer limit that the call must fit in
	Attempts trace.Attempts
	Worst    time.Duration // without pauses; zero if endless or unknown
	Loops    []Loop        // those that make it again for other work, outermost first
	FanOut   Place         // the loop that makes these calls concurrently, if any
	Gap      *Gap
	Story    *Story // nil unless the call has to do with the Builder's Focus

	counted    Place        // its place in the census
	span       *trace.Limit // the deadline that it shares with the entry's other calls
	unclaimed  *claim       // see claim
	statement  bool         // it is SQL
	remote     bool         // see trace.Exchange
	retriesEnd bool         // something other than a count may end its retries
}

// A Loop repeats a call any number of times.
type Loop struct {
	Place Place
	Depth int // how many of the call's frames lead to it
}

// A Gap is a loss of sight.
type Gap struct {
	Callee   string // empty if it has no name
	Inside   string // "import/path/file.go:12", if it lies in a third party's code
	Supplied bool   // the entry's caller supplies what is called

	site       string // see siteID
	dispatches bool   // what is lost is the target of a call
}

// A Frame is a call of one of the user's functions.
type Frame struct {
	Function string
	Place    Place
	Package  string // of Place
}

// A Limit is a time limit and where it is set.
type Limit struct {
	Kind   trace.LimitKind
	Length time.Duration // zero if unknown
	Place  Place         // zero for a library's default
}

// An inventory makes the entries of one package.
type inventory struct {
	loc       *locator
	trace     *trace.Trace
	exposures map[*trace.Call]Exposure
	focus     Place
	result    *summary.Result
	byCall    map[*trace.Call][]*Check
	byGap     map[*trace.Gap][]*Check
	seed      maphash.Seed
	frames    map[hop]*Frame // thousands of paths share them
	scratch   []*Frame
}

// A hop is a call of a function.
type hop struct {
	caller        trace.Site
	pkg, function string
}

func newInventory(loc *locator, t *trace.Trace, focus Place, result *summary.Result) *inventory {
	return &inventory{
		loc: loc, trace: t, exposures: finding.Expose(t), focus: focus, result: result, seed: maphash.MakeSeed(),
		byCall: map[*trace.Call][]*Check{}, byGap: map[*trace.Gap][]*Check{}, frames: map[hop]*Frame{},
	}
}

// link records that check, made from c, is an answer for the calls and gaps of c.
func (inv *inventory) link(c *finding.Check, check *Check) {
	for _, call := range c.Calls {
		inv.byCall[call] = append(inv.byCall[call], check)
	}
	for _, gap := range c.Gaps {
		inv.byGap[gap] = append(inv.byGap[gap], check)
		check.gaps = append(check.gaps, inv.gap(gap))
	}
}

// A look is what the user sees of a call. Paths that differ only inside a third
// party's code have the same.
type look struct {
	via                uint64 // a hash
	operation, through string
	place              Place
	bound              trace.BoundKind
	reason             trace.Reason
	limit, budget      Limit
	attempts           trace.Attempts
	gap                Gap
	story              *Story
}

func (inv *inventory) entry(e *trace.Entry) *Entry {
	loc := inv.loc
	entry := &Entry{Kind: e.Kind, Name: e.Name, Package: loc.unit.Pass.Pkg.Path(), Place: loc.place(e.Site)}
	if e.Kind == trace.EntryFunction {
		entry.function = nameID(loc.prog, e.Site.Pkg+":"+e.Site.Func)
	}
	seen := make(map[look]*Call, len(e.Calls))
	add := func(call *Call, p trace.Path, c *trace.Call, checks []*Check) {
		call.counted = loc.lastNamed(p)
		shown := fromEntry(p, e, inv.trace)
		var around []loop
		if c != nil {
			start := len(p) - len(shown)
			if len(shown) > 0 && shown[0] == e.Site && e.Kind != trace.EntryFunction && e.Kind != trace.EntryMain {
				start++ // a loop there starts the entry, and is no part of it
			}
			around = loopsOf(inv.result, c, start)
			call.span = span(c, around)
		}
		via := inv.follow(call, shown, around, len(p)-len(shown))
		key := look{
			via, call.Operation, call.Through, call.Place, call.Bound, call.Reason,
			orZero(call.Limit), orZero(call.Budget), call.Attempts, orZero(call.Gap), call.Story,
		}
		if seen[key] == nil {
			seen[key], entry.Calls = call, append(entry.Calls, call)
		}
		seen[key].Checks = append(seen[key].Checks, checks...)
	}
	for _, c := range e.Calls {
		call := &Call{
			Exposure: inv.exposures[c], Operation: c.Op, Bound: c.Bound.Kind, Why: cmp.Or(c.Bound.Why, c.Bound.Reason.Explain()), Reason: c.Bound.Reason,
			Limit: newLimit(attemptLimit(c), loc), Budget: newLimit(budget(c), loc), Attempts: attempts(c), Worst: worstCase(c),
			statement:  c.Protocol == trace.SQL,
			remote:     c.Exchange.Remote,
			retriesEnd: slices.ContainsFunc(c.Retries, func(r *trace.Retry) bool { return r.Attempts == trace.Unlimited && (r.Ended || r.Budget) }),
		}
		if c.Bound.Owed != "" && !e.Inner {
			call.unclaimed = newClaim(loc.prog, entry.Package, e, c)
		}
		if c.FanOut != nil {
			call.FanOut = loc.place(c.FanOut.Loop)
		}
		if inv.inFocus(c.Path, inv.byCall[c]) || inv.shapedInFocus(c) {
			call.Story = newStory(c, loc)
		}
		add(call, c.Path, c, inv.byCall[c])
	}
	for i := range e.Gaps {
		gap := &e.Gaps[i]
		call := &Call{Exposure: entry.Exposure(), Bound: trace.BoundUnknown, Why: gap.Reason.Explain(), Reason: gap.Reason, Gap: inv.gap(gap)}
		if inv.inFocus(gap.Path, inv.byGap[gap]) {
			call.Story = new(Story)
		}
		add(call, gap.Path, nil, inv.byGap[gap])
	}
	return entry
}

func (inv *inventory) gap(g *trace.Gap) *Gap {
	last := g.Path.Last()
	gap := &Gap{Callee: g.Callee, Supplied: g.Supplied, site: siteID(inv.loc.prog, last)}
	gap.dispatches = g.Reason == trace.Unresolved || g.Reason == trace.TooMany
	if last.IsValid() && !last.Own {
		gap.Inside = last.Pkg + "/" + last.String()
	}
	return gap
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// fromEntry returns p without the calls that only start the entry's goroutine or server.
func fromEntry(p trace.Path, e *trace.Entry, t *trace.Trace) trace.Path {
	start := t.Start(e, p)
	if start > 0 && p[start] != e.Site {
		return slices.Concat(trace.Path{e.Site}, p[start:])
	}
	return p[start:]
}

// follow fills in the places and loops along p, and returns a hash of them.
func (inv *inventory) follow(call *Call, p trace.Path, around []loop, skipped int) uint64 {
	var via maphash.Hash
	via.SetSeed(inv.seed)
	frames := inv.scratch[:0]
	var caller trace.Site
	for i, site := range p {
		if !site.Own {
			if call.Through == "" {
				call.Through = qualified(site, "")
			}
			continue
		}
		// A function literal counts as part of the function around it.
		if caller.IsValid() && (site.Func != caller.Func || site.Pkg != caller.Pkg) {
			frame := inv.frame(caller, site)
			frames = append(frames, frame)
			maphash.WriteComparable(&via, frame)
		}
		for _, l := range around {
			if l.depth == skipped+i {
				call.Loops = append(call.Loops, Loop{inv.loc.place(l.site), len(frames)})
				maphash.WriteComparable(&via, l.site)
			}
		}
		caller, call.Through = site, ""
	}
	inv.scratch, call.Via = frames, slices.Clone(frames)
	call.Place, call.Package = inv.loc.place(caller), caller.Pkg
	return via.Sum64()
}

// frame returns the one Frame for the call at caller of the function that holds site.
func (inv *inventory) frame(caller, site trace.Site) *Frame {
	key := hop{caller, site.Pkg, site.Func}
	frame := inv.frames[key]
	if frame == nil {
		frame = &Frame{qualified(site, caller.Pkg), inv.loc.place(caller), caller.Pkg}
		inv.frames[key] = frame
	}
	return frame
}

// qualified names the function that holds site, as seen from package from.
func qualified(site trace.Site, from string) string {
	if site.Pkg == from {
		return site.Func
	}
	dir, name := path.Split(site.Pkg)
	if _, major, ok := module.SplitPathVersion(site.Pkg); ok && major == "/"+name {
		name = path.Base(dir)
	}
	return name + "." + site.Func
}

func newLimit(l *trace.Limit, loc *locator) *Limit {
	if l == nil {
		return nil
	}
	return &Limit{Kind: l.Kind, Length: l.Length, Place: loc.place(l.Site)}
}
