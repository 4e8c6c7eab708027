package stress

import (
	"fmt"
	"go/types"
	"maps"
	"slices"
	"testing"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/analyzers/policy"
	"github.com/resilint/resilint/internal/command/load"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/fixture"
	"github.com/resilint/resilint/internal/inline"
	"github.com/resilint/resilint/internal/summary"
	"github.com/resilint/resilint/internal/trace"
)

func summariser(forgetful bool) *analysis.Analyzer {
	rules := analyzers.Rules()
	for i, rule := range rules {
		if rule.Name == policy.Name {
			rules[i] = policy.Rule(policy.Limits{MaxTimeout: 30 * time.Second, MaxAttempts: 4})
		}
	}
	return summary.New(summary.Options{Rules: rules, Forgetful: forgetful})
}

// verdictsOf returns a line for each check, call and gap of a package.
func verdictsOf(result *summary.Result) (lines []string) {
	for _, c := range result.Checks {
		lines = append(lines, fmt.Sprintf("%s: %s is %s %s", c.Place.Key(), c.Category(), c.Verdict, c.Message))
	}
	for _, entry := range result.Trace.Entries {
		for _, c := range entry.Calls {
			line := fmt.Sprintf("%s: %s from %s is %s %s", c.Path.LastOwn().Key(), c.Op, entry.Name, c.Bound.Kind, c.Bound.Reason)
			line += fmt.Sprint(" to ", c.To)
			if limit := trace.Shortest(c.Limits); limit != nil {
				line += fmt.Sprint(" within ", limit.AtMost())
			}
			for _, retry := range c.Retries {
				line += fmt.Sprintf(" with %d attempts at %s", retry.Attempts, retry.Path.LastOwn())
			}
			lines = append(lines, line)
		}
		for _, gap := range entry.Gaps {
			lines = append(lines, fmt.Sprintf("%s: gap from %s: %s", gap.Path.LastOwn().Key(), entry.Name, gap.Reason))
		}
	}
	return append(lines, result.Failures...)
}

func fixtureVerdicts(t *testing.T, forgetful bool) map[string]bool {
	t.Helper()
	prog, err := load.List(t.Context(), load.Config{Dir: "../../testdata", Patterns: fixture.Patterns()})
	if err != nil {
		t.Fatal(err)
	}
	packages, err := load.Analyze(t.Context(), prog, summariser(forgetful), func(u load.Unit) []string {
		return verdictsOf(u.Result.(*summary.Result))
	})
	if err != nil {
		t.Fatal(err)
	}
	verdicts := map[string]bool{}
	for _, line := range slices.Concat(packages...) {
		verdicts[line] = true
	}
	return verdicts
}

func TestMemoChangesNoVerdict(t *testing.T) {
	with, without := fixtureVerdicts(t, false), fixtureVerdicts(t, true)
	if len(with) == 0 {
		t.Fatal("the fixtures have no verdicts")
	}
	for _, line := range slices.Sorted(maps.Keys(with)) {
		if !without[line] {
			t.Errorf("only with the memo: %s", line)
		}
	}
	for _, line := range slices.Sorted(maps.Keys(without)) {
		if !with[line] {
			t.Errorf("only without the memo: %s", line)
		}
	}
}

// Without this, the test above could be comparing a run with itself.
func TestForgetfulTurnsTheMemoOff(t *testing.T) {
	work := func(forgetful bool) uint64 {
		pass := typeCheck(t, doubling("f@(ctx, n); f@(ctx, n)")(11))[0]
		pass.ExportPackageFact, pass.ImportPackageFact = func(analysis.Fact) {}, func(*types.Package, analysis.Fact) bool { return false }
		count, _ := allocated(func() {
			if _, err := inline.Run(*pass, summariser(forgetful)); err != nil {
				t.Fatal(err)
			}
		})
		return count
	}
	if without, with := work(true), work(false); without < 3*with {
		t.Errorf("2,048 paths take %d allocations with the memo, and only %d without", with, without)
	}
}

// A struct that is written in place holds no value of its own, but its fields are inputs all the same.
func TestMemoReadsNestedFields(t *testing.T) {
	code := busy(2*caps.Memo) + `
type settings struct{ hc *http.Client }
type api struct{ inner struct{ settings settings } }
func newAPI(d time.Duration) *api { a := new(api); a.inner.settings.hc = &http.Client{Timeout: d}; return a }
func (a *api) get() { work(0); a.inner.settings.hc.Get("http://backend/") }
func First() { newAPI(time.Second).get() }
func Second() { newAPI(time.Second).get() }
func Last() { newAPI(0).get() }`
	if got := analyse(t, single(code), analyzers.Config{}).entriesOf("notimeout/"); !slices.Equal(got, []string{"Last"}) {
		t.Errorf("the faults are about %v, want Last", got)
	}
}
