package report

import (
	"path"
	"slices"
	"time"

	"golang.org/x/mod/module"

	"github.com/resilint/resilint/internal/model"
)

// An Entry is a place where work starts, with the calls that it reaches.
type Entry struct {
	Kind    model.EntryKind
	Name    string
	Package string
	Place   Place
	Calls   []*Call
}

// A Call is one network operation reached along one path, or the point where a
// cap stopped the analysis from following a path.
type Call struct {
	Via       []Frame // the user's functions on the way, outermost first
	Operation string  // empty if the path was cut
	Through   string  // the third-party function that the user calls to reach it
	Place     Place   // the last call in the user's code
	Verdict   model.Verdict
	Checks    []*Check // the answers for this call that are not fine

	Bound    model.BoundKind
	Why      string // explains a Bound other than Limited
	Limit    *Limit // what ends a stalled attempt
	Budget   *Limit // the outer limit that the call must fit in
	Attempts model.Attempts
	Worst    time.Duration // without pauses; zero if endless or unknown
	FanOut   Place         // the loop that makes these calls concurrently, if any
	Cap      string        // the cap that cut the path
}

// A Frame is a call of one of the user's functions.
type Frame struct {
	Function string
	Place    Place
}

// A Limit is a time limit and where it is set.
type Limit struct {
	Kind   model.LimitKind
	Length time.Duration // zero if unknown
	Place  Place         // zero for a library's default
}

// Cuts returns how many paths were not followed to their end.
func (r *Report) Cuts() int {
	n := 0
	for _, entry := range r.Entries {
		for _, call := range entry.Calls {
			if call.Cap != "" {
				n++
			}
		}
	}
	return n
}

func newEntry(e *model.Entry, checks map[*model.Call][]*Check, loc *locator) *Entry {
	entry := &Entry{Kind: e.Kind, Name: e.Name, Package: loc.unit.Pass.Pkg.Path(), Place: loc.place(e.Site)}
	for _, c := range e.Calls {
		call := follow(c.Path, loc)
		call.Operation, call.Bound, call.Why = c.Op, c.Bound.Kind, c.Bound.Why
		call.Verdict, call.Checks = judge(c, checks[c])
		call.Limit, call.Budget = newLimit(attemptLimit(c), loc), newLimit(budget(c), loc)
		call.Attempts, call.Worst = attempts(c), worstCase(c)
		if c.FanOut != nil {
			call.FanOut = loc.place(c.FanOut.Loop)
		}
		entry.Calls = append(entry.Calls, call)
	}
	for _, cut := range e.Cuts {
		call := follow(cut.Path, loc)
		call.Verdict, call.Bound, call.Cap = model.Unknown, model.BoundUnknown, cut.Cap
		entry.Calls = append(entry.Calls, call)
	}
	return entry
}

// follow returns a call that has the places along p filled in.
func follow(p model.Path, loc *locator) *Call {
	own := slices.DeleteFunc(slices.Clone(p), func(s model.Site) bool { return !s.Own })
	call := &Call{Place: loc.place(p.LastOwn())}
	for i := 1; i < len(own); i++ {
		call.Via = append(call.Via, Frame{qualified(own[i], own[i-1].Pkg), loc.place(own[i-1])})
	}
	if next := slices.Index(p, p.LastOwn()) + 1; next < len(p) && !p[next].Own {
		call.Through = qualified(p[next], "")
	}
	return call
}

// qualified names the function that holds site, as seen from package from.
func qualified(site model.Site, from string) string {
	if site.Pkg == from {
		return site.Func
	}
	dir, name := path.Split(site.Pkg)
	if _, major, ok := module.SplitPathVersion(site.Pkg); ok && major == "/"+name {
		name = path.Base(dir)
	}
	return name + "." + site.Func
}

// judge returns the worst verdict on a call, and the checks that are not fine.
func judge(c *model.Call, checks []*Check) (model.Verdict, []*Check) {
	checks = slices.DeleteFunc(slices.Clone(checks), func(c *Check) bool { return c.Verdict == model.Fine })
	switch {
	case c.Bound.Kind == model.Unbounded, slices.ContainsFunc(checks, func(c *Check) bool { return c.Verdict == model.Fault }):
		return model.Fault, checks
	case c.Bound.Kind == model.BoundUnknown, len(checks) > 0:
		return model.Unknown, checks
	}
	return model.Fine, nil
}

func newLimit(l *model.Limit, loc *locator) *Limit {
	if l == nil {
		return nil
	}
	return &Limit{Kind: l.Kind, Length: l.Length, Place: loc.place(l.Site)}
}
