// Package finding is what rules have in common: the form of a rule and of its
// answers, the directives that waive them, and the choice of what is reported.
package finding

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/fix"
	"github.com/resilint/resilint/internal/model"
)

// A Rule asks one question of everything that a package does on the network.
type Rule struct {
	Name string
	// Doc is markdown. Its first line is a one-sentence summary.
	Doc string
	// Question is the rule's row in the review checklist; empty if it has none.
	Question string
	Kinds    []Kind
	// Judge answers the question for each place in the trace.
	Judge func(*model.Trace) []Check
}

// A Kind is one sort of finding that can be switched on or off by itself.
type Kind struct {
	Name    string // "no-jitter"
	Summary string
	Strict  bool // off unless -strict or -enable asks for it
}

// A Check is a rule's answer for one place.
type Check struct {
	Rule    string
	Kind    string // empty if the verdict is Fine
	Verdict model.Verdict
	// Key identifies the cause. Checks of one rule with one key are one check.
	Key string
	// Group, if set, joins checks with different keys that one change in this
	// package would cure. Imported packages may have answered some of them.
	Group string
	// Place is where the check is shown, in the package under analysis.
	Place model.Site
	// Operation names what is checked, without positions or numbers that an
	// unrelated edit would change. Baselines are keyed by it.
	Operation string
	Message   string // one line, without the rule's name; empty if Fine
	Flow      []Step // from the cause to the call
	Calls     []*model.Call
	// Settled marks a Fine check that importers must not judge again.
	Settled bool
	// YieldsTo is another check that covers this one, if an imported package has
	// found it at fault.
	YieldsTo struct{ Rule, Key string }
	// Cause is where the fault lies, if that is not Place. A directive there, or
	// at the network call, waives the check.
	Cause model.Site
	// Mend builds the fix, if a safe one exists.
	Mend func(*fix.Editor) *analysis.SuggestedFix

	// The rest is filled in after the rule has answered.

	// Inherited reports that an imported package has given this answer already.
	Inherited bool
	Waiver    *Ignore // the directive that silences the check
	// Reported says that the check is a finding under the configuration.
	Reported bool
	Pos      token.Pos
	Fix      *analysis.SuggestedFix
}

// A Step is one place on the way from a cause to its effect.
type Step struct {
	Site model.Site
	Note string
}

// Category returns "rule/kind".
func (c *Check) Category() string { return c.Rule + "/" + c.Kind }

// An Ignore is a well-formed //resilint:ignore directive.
type Ignore struct {
	Site     model.Site // the comment
	From, To int        // the lines that it covers in Site's file
	Rules    []string
	Reason   string
}
