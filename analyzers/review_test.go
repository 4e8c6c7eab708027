package analyzers

import (
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/fix"
	"github.com/resilint/resilint/internal/model"
	"github.com/resilint/resilint/internal/summary"
)

func TestPanicInAFixIsAFailureThatNamesTheFunction(t *testing.T) {
	check := finding.Check{
		Rule: "notimeout", Kind: "call", Place: model.Site{Func: "Dial", File: "p.go", Line: 5},
		Mend: func(*fix.Editor) *analysis.SuggestedFix { panic("no such node") },
	}
	result := review(summary.Result{Checks: []finding.Check{check}}, map[string]bool{check.Category(): true}, nil)
	if want := []string{"internal error in the fix for Dial (p.go:5): no such node"}; !slices.Equal(result.Failures, want) {
		t.Errorf("failures %q, want %q", result.Failures, want)
	}
}
