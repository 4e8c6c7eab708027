package report

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/load"
	"github.com/resilint/resilint/internal/model"
	"github.com/resilint/resilint/internal/summary"
)

// Build analyses prog. It fails unless all of the code could be analysed.
func Build(ctx context.Context, prog *load.Program, cfg analyzers.Config) (*Report, error) {
	cfg.Named = prog.Named
	suite, err := analyzers.New(cfg)
	if err != nil {
		return nil, err
	}
	parts, err := load.Analyze(ctx, prog, suite.Review, func(u load.Unit) *part { return newPart(prog, u) })
	if err != nil {
		return nil, err
	}
	return merge(parts)
}

// A part is one package's share of the report.
type part struct {
	checks   []*Check
	entries  []*Entry
	ignores  map[string]*Check // by site: the finding to make if the directive is unused
	waivers  []string          // the sites of the directives that silence a check
	failures []string
}

func newPart(prog *load.Program, u load.Unit) *part {
	result := u.Result.(*summary.Result)
	p := &part{failures: result.Failures, ignores: map[string]*Check{}}
	for _, c := range result.Checks {
		if c.Waiver != nil && c.Verdict != model.Fine {
			p.waivers = append(p.waivers, c.Waiver.Site.Key())
		}
	}
	if !u.Named {
		return p
	}
	loc := newLocator(prog, u)
	byCall := map[*model.Call][]*Check{}
	for i := range result.Checks {
		check := newCheck(&result.Checks[i], loc)
		p.checks = append(p.checks, check)
		for _, call := range result.Checks[i].Calls {
			byCall[call] = append(byCall[call], check)
		}
	}
	for _, entry := range result.Trace.Entries {
		if len(entry.Calls)+len(entry.Cuts) > 0 {
			p.entries = append(p.entries, newEntry(entry, result.Trace.Servers, byCall, loc))
		}
	}
	for _, ignore := range result.Ignores {
		p.ignores[ignore.Site.Key()] = unusedIgnore(ignore, loc)
	}
	return p
}

func newCheck(c *finding.Check, loc *locator) *Check {
	check := &Check{
		Key:     Key{Rule: c.Rule, Package: c.Place.Pkg, Function: c.Place.Func, Operation: c.Operation},
		Kind:    c.Kind,
		Verdict: c.Verdict,
		Status:  Silent,
		Place:   loc.place(c.Place),
		Message: c.Message,

		cause:     c.Rule + " " + c.Key,
		inherited: c.Inherited,
		settled:   c.Settled,
	}
	switch {
	case c.Verdict == model.Fine:
		return check
	case c.Reported:
		check.Status, check.Source, check.Fix = Failing, loc.line(check.Place), loc.fix(c.Fix)
	case c.Waiver != nil:
		check.Status, check.Reason = Waived, c.Waiver.Reason
	case c.Inherited:
		check.Status = Imported
	}
	for _, step := range c.Flow {
		if step.Site.IsValid() {
			check.Flow = append(check.Flow, Step{loc.place(step.Site), step.Note})
		}
	}
	return check
}

func unusedIgnore(ignore finding.Ignore, loc *locator) *Check {
	directive := "//resilint:ignore " + strings.Join(ignore.Rules, ",")
	place := loc.place(ignore.Site)
	return &Check{
		Key:     Key{Rule: "directive", Package: ignore.Site.Pkg, Function: ignore.Site.Func, Operation: directive},
		Kind:    "unused",
		Verdict: model.Fault,
		Status:  Failing,
		Place:   place,
		Source:  loc.line(place),
		Message: directive + " ignores nothing; delete it",
	}
}

// merge joins the parts, which are in dependency order.
func merge(parts []*part) (*Report, error) {
	r := &Report{Rules: analyzers.Rules()}
	var (
		failures []string
		checks   []*Check
		used     = map[string]bool{}
	)
	for _, p := range parts {
		failures = append(failures, p.failures...)
		checks = append(checks, p.checks...)
		r.Entries = append(r.Entries, p.entries...)
		for _, site := range p.waivers {
			used[site] = true
		}
	}
	if len(failures) > 0 {
		slices.Sort(failures)
		return nil, errors.New(strings.Join(slices.Compact(failures), "\n"))
	}
	for _, p := range parts {
		for site, check := range p.ignores {
			if !used[site] {
				r.Unused = append(r.Unused, check)
			}
		}
	}
	checks, answers := distinct(checks)
	r.Add(checks...)
	for _, entry := range r.Entries {
		for _, call := range entry.Calls {
			call.judge(answers)
		}
	}
	slices.SortFunc(r.Unused, func(a, b *Check) int { return a.Place.compare(b.Place) })
	slices.SortStableFunc(r.Entries, func(a, b *Entry) int { return a.Place.compare(b.Place) })
	return r, nil
}

// distinct drops the checks that only repeat an answer, and returns the last
// answer for each cause. An inherited check stays if the package that gave it
// first is not among those named, so that the checklist does not pass over it.
func distinct(checks []*Check) (kept []*Check, answers map[string]*Check) {
	answers = map[string]*Check{}
	for _, c := range checks {
		// An importer may yet find fault with what is fine, unless it is settled.
		if !c.inherited && (c.Verdict != model.Fine || c.settled) {
			kept, answers[c.cause] = append(kept, c), c
		}
	}
	for _, verdict := range []model.Verdict{model.Fault, model.Unknown, model.Fine} {
		for _, c := range checks {
			if c.Verdict == verdict && answers[c.cause] == nil {
				kept, answers[c.cause] = append(kept, c), c
			}
		}
	}
	return kept, answers
}
