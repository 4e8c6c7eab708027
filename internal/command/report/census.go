package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/resilint/resilint/internal/trace"
)

// A Counted is one place of the census, with the worst verdict of the calls and gaps
// that end there. A place that only leads to others, or to nothing, is fine.
type Counted struct {
	Place   Place
	Verdict trace.Verdict
	Reason  trace.Reason // set if the verdict is unknown
}

// Severity orders verdicts from fine to fault.
func Severity(v trace.Verdict) int {
	return slices.Index([]trace.Verdict{trace.Fine, trace.Unknown, trace.Fault}, v)
}

// outweighs reports whether c rather than d stands for their place. Of two reasons a cap
// does, so that the caps' share is never understated, and one of this package's never does.
func (c Counted) outweighs(d Counted) bool {
	weight := func(reason trace.Reason) int {
		switch {
		case reason.IsCap():
			return 2
		case explanations[reason] == "":
			return 1
		}
		return 0
	}
	return cmp.Or(cmp.Compare(Severity(c.Verdict), Severity(d.Verdict)),
		cmp.Compare(weight(c.Reason), weight(d.Reason)), cmp.Compare(d.Reason, c.Reason)) > 0
}

type countedServer struct {
	Counted
	supplied string // where it is started, if its settings are up to a caller; see siteID
}

func countServer(server *trace.Server, loc *locator) countedServer {
	c := countedServer{Counted: Counted{Place: loc.lastNamed(server.Path), Verdict: server.ReadLimit}}
	if c.Verdict == trace.Unknown {
		c.Reason = trace.UnseenLimit
	}
	if server.Supplied {
		c.supplied = siteID(loc.prog, server.Path.LastOwn())
	}
	return c
}

// takeCensus needs entries whose calls are judged.
func takeCensus(parts []*part, entries []*Entry, followed map[string]bool) []Counted {
	census := map[Place]Counted{}
	count := func(c Counted) {
		if c.Place.File != "" && c.outweighs(census[c.Place]) {
			census[c.Place] = c
		}
	}
	for _, p := range parts {
		for _, place := range p.census {
			count(Counted{Place: place, Verdict: trace.Fine})
		}
	}
	for _, entry := range entries {
		for _, call := range entry.Calls {
			count(Counted{call.counted, call.Verdict, call.Doubt})
		}
	}
	for _, p := range parts {
		for _, server := range p.servers {
			if _, listed := census[server.Place]; listed && !followed[server.supplied] {
				count(server.Counted)
			}
		}
	}
	return slices.SortedFunc(maps.Values(census), func(a, b Counted) int { return a.Place.Compare(b.Place) })
}

// A Tally sums up the census.
type Tally struct {
	Places, Fault, Fine, Unknown int
	Capped                       int           // the unknowns that are due to a cap
	Reasons                      []ReasonCount // the commonest first
}

// A ReasonCount is how many places are unknown for one reason.
type ReasonCount struct {
	Reason trace.Reason
	Places int
}

// CappedShare returns the part of the census, from 0 to 1, that is unknown because of a cap.
func (t Tally) CappedShare() float64 { return float64(t.Capped) / float64(max(t.Places, 1)) }

// Tally counts the places of the census.
func (r *Report) Tally() Tally {
	verdicts, reasons := map[trace.Verdict]int{}, map[trace.Reason]int{}
	for _, c := range r.Census {
		if verdicts[c.Verdict]++; c.Verdict == trace.Unknown {
			reasons[c.Reason]++
		}
	}
	t := Tally{Places: len(r.Census), Fault: verdicts[trace.Fault], Fine: verdicts[trace.Fine], Unknown: verdicts[trace.Unknown]}
	for reason, n := range reasons {
		if t.Reasons = append(t.Reasons, ReasonCount{reason, n}); reason.IsCap() {
			t.Capped += n
		}
	}
	slices.SortFunc(t.Reasons, func(a, b ReasonCount) int { return cmp.Or(b.Places-a.Places, cmp.Compare(a.Reason, b.Reason)) })
	return t
}
