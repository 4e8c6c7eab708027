package trace

import "slices"

// A Trace is everything that the functions of one package do on the network.
type Trace struct {
	Pkg     string
	Main    bool // it is a program
	Entries []*Entry
	Servers []*Server
	Routes  []*Route
	// Wired has the entries that are not among Entries, since all of their calls are Wired.
	Wired []*Entry
	// Drains are the limits on how long servers wait for requests in flight when they shut down.
	Drains []*Limit
	// ReadsKey reports that the code looks for an idempotency key in some request.
	ReadsKey bool
	// Census lists the package's calls that can reach the network by themselves: those
	// of libraries, and dynamic ones. Each is on the path of a Call or a Gap, or was
	// followed to its end and found to stay in the process.
	Census []Site
	// Followed lists the calls in other packages of the user's whose target, or whose server, was seen.
	Followed []Site
	// Bounded lists the calls that only such packages make, and that have a limit or need none, as wired here.
	Bounded []Site
	// Answered lists the user's functions, as "import/path:Name", that make a call which leaves nothing to a caller here.
	Answered []string
	// Timed lists the calls, in any package of the user's, whose client has a timeout as it is made here.
	Timed []Site
	// Dispatches are the calls through interfaces, in any package of the user's, that were not resolved.
	Dispatches []Dispatch
	// Duties are those of the package's methods, by "Type.Name". It is nil if there was no survey.
	Duties map[string]*Duty
	// Directives are the package's //resilint: comments.
	Directives []Directive
}

// A Directive is a //resilint: comment.
type Directive struct {
	Site Site
	Name string // "ignore", "deadline", "retries"
	// Problem says what is wrong with the directive and Flaw classifies that.
	// Both are empty if it is well-formed.
	Flaw, Problem string
}

// An Entry is a place where work starts, with the calls that it reaches.
type Entry struct {
	Kind  EntryKind
	Name  string // "main", "Store.Load", or a route such as "GET /orders"
	Site  Site
	Calls []*Call
	Gaps  []Gap
	// Wired are the calls that only other packages make, with the wiring that this one
	// gives them. No rule judges those. Incomplete is set if there is a gap in any package.
	Wired      []*Call
	Incomplete bool
	Answers    Answers // of a handler
	Command    bool    // a library for command lines runs it
	Indirect   bool    // it is used as a function value, and was not seen to be called
	Inner      bool    // it is part of a call that is judged where that is made, as a transport is
}

// An EntryKind says who starts an entry.
type EntryKind string

// The kinds of entry.
const (
	EntryMain     EntryKind = "main"
	EntryHandler  EntryKind = "handler"  // a server, for each request
	EntryWorker   EntryKind = "worker"   // a goroutine that nobody waits for
	EntryCallback EntryKind = "callback" // code that cannot be seen
	EntryFunction EntryKind = "function" // callers in other packages
)

// A Server is an HTTP server that the code starts.
type Server struct {
	Op   string // "http.Server.ListenAndServe"
	Path Path
	// Built is where the http.Server is made. It is not valid for calls such as
	// http.ListenAndServe, which make their own.
	Built     Site
	ReadLimit Verdict // whether a client's time to send its request is limited
	Setting   string  // that limits it, if the server is not net/http's
	Supplied  bool    // the limit is unknown because a caller makes the server, or gives options for it
}

// A Verdict is one of the three answers to a question about code.
type Verdict string

// The verdicts.
const (
	Fine    Verdict = "fine"
	Unknown Verdict = "unknown"
	Fault   Verdict = "fault"
)

// Calls returns the calls of all entries.
func (t *Trace) Calls() []*Call {
	var calls []*Call
	for _, e := range t.Entries {
		calls = append(calls, e.Calls...)
	}
	return calls
}

// Start returns how many calls on p only start the goroutine or the server of entry e.
func (t *Trace) Start(e *Entry, p Path) int {
	if i := slices.Index(p, e.Site); i >= 0 {
		return i
	}
	for _, server := range t.Servers {
		if n := len(server.Path); n < len(p) && slices.Equal(p[:n], server.Path) {
			return n
		}
	}
	return 0
}
