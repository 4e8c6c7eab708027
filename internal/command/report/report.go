// Package report gathers the results for a program's packages into plain data:
// findings, the review checklist and the inventory of calls. Nothing in it
// refers to syntax or types.
package report

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/system"
	"github.com/resilint/resilint/internal/trace"
)

// A Report is all that is known about the named packages.
type Report struct {
	Rules []*finding.Rule
	// Checks has every rule's answer for every place, sorted by place.
	Checks  []*Check
	Entries []*Entry
	// Unused has a check for each ignore directive that silences nothing. They are
	// among Checks only once they are added.
	Unused []*Check
	// Census has every place that can reach the network, sorted.
	Census []Counted
	// Filtered is how many calls a Filter has left out of Entries.
	Filtered int
	// Change is nil unless the code is compared with a revision or a baseline.
	Change *Change
	// System has the services and their edges, and Across the check for each fault that it has.
	System *system.System
	Across map[*system.Finding]*Check
	// Journeys are the routes from which an Inventory follows edges.
	Journeys []*system.Route
	// TestSupport lists the packages whose findings are left out as those of test code.
	TestSupport []string
}

// A Place is a position in a file. Col counts bytes. Both count from 1.
type Place struct {
	File      string // absolute, or for a dependency "import/path/file.go"
	Line, Col int
}

// Compare orders places as they are in the source.
func (p Place) Compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Col, q.Col))
}

// A Check is a rule's answer for one place.
type Check struct {
	Key
	Kind    string
	Verdict trace.Verdict
	Status  Status
	Place   Place
	Source  string // the text of Place's line; empty if it is fine, or cannot be read
	Message string
	Flow    []Step
	Fix     *Fix
	Reason  string // why it is waived
	Old     bool   // it is no finding, and is not known to have come with the Change
	// Callers are the other keys under which a baseline may have it.
	Callers []Caller
	// Dependents are the user's calls that depend on it.
	Dependents []Step
	// Members are the faults that one edit at this finding cures. Gates know it by them.
	Members []*Check
	// Tolerated are the exposures at which it is only a warning.
	Tolerated []Exposure
	// Exposure says who waits for its calls, and Entry is one that shows it, if there is one.
	Exposure Exposure
	Entry    *Entry

	away       *shown          // how it is shown if test code is all that has it
	joint      *Check          // the finding that it may be a member of
	lone       bool            // it is a joint that stands only if another package brings a second member
	cures      []string        // see finding.Check
	ways       []way           // see idle
	cause      string          // the same in every package that gives this answer
	yieldsTo   string          // the cause that covers this one, if there is one
	inherited  bool            // an imported package gave it first
	settled    bool            // importers do not judge it again
	statements bool            // all its calls are SQL
	remote     bool            // see trace.Exchange
	gaps       []*Gap          // what it is about, if not calls
	waivedFor  []string        // all the rules and kinds that its directive names
	premises   []trace.Premise // of the Fix
}

// A Key identifies a finding however its code is moved within a package and its
// message reworded. Identical faults in one function share a key.
type Key struct{ Rule, Package, Function, Operation string }

// Compare orders keys by package first, as code is laid out.
func (k Key) Compare(l Key) int {
	return cmp.Or(cmp.Compare(k.Package, l.Package), cmp.Compare(k.Function, l.Function),
		cmp.Compare(k.Rule, l.Rule), cmp.Compare(k.Operation, l.Operation))
}

// Category returns "rule/kind".
func (c *Check) Category() string { return c.Rule + "/" + c.Kind }

// IsFinding reports whether the check is shown to the user.
func (c *Check) IsFinding() bool { return c.Status == Failing || c.Status == Warning }

// A Status says what becomes of a check.
type Status string

// The statuses. Only the first two are findings.
const (
	Failing  Status = "error"
	Warning  Status = "warning"
	Known    Status = "known"    // the baseline or the past revision has it
	Waived   Status = "waived"   // by an ignore directive
	Imported Status = "imported" // it is the finding of another package
	Excluded Status = "excluded" // its file gets no findings
	Silent   Status = "silent"   // it is fine, or its kind is switched off
)

// A Step is one place on the way from a cause to its effect.
type Step struct {
	Place Place
	Note  string
}

// A Fix is a set of edits to one file.
type Fix struct {
	Message string
	File    *File
	Edits   []Edit
}

// A File is a source file as it was analysed.
type File struct {
	Name    string // absolute
	Content []byte
	Imports map[string]string // the names of imported packages, by path
}

// An Edit replaces the bytes from Start to End.
type Edit struct {
	Start, End int
	Text       string
}

// Findings returns the checks that are shown to the user.
func (r *Report) Findings() []*Check { return r.With(Failing, Warning) }

// With returns the checks that have one of the statuses.
func (r *Report) With(statuses ...Status) []*Check {
	var checks []*Check
	for _, c := range r.Checks {
		if slices.Contains(statuses, c.Status) {
			checks = append(checks, c)
		}
	}
	return checks
}

// Unshown returns how many checks are unknown, and neither findings nor waived.
func (r *Report) Unshown() int {
	n := 0
	for _, c := range r.With(Silent, Imported) {
		if c.Verdict == trace.Unknown {
			n++
		}
	}
	return n
}

// Add adds checks to the report.
func (r *Report) Add(checks ...*Check) {
	r.Checks = append(r.Checks, checks...)
	slices.SortStableFunc(r.Checks, func(a, b *Check) int {
		return cmp.Or(a.Place.Compare(b.Place), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
}
