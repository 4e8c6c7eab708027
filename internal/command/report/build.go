package report

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/cache"
	"github.com/resilint/resilint/internal/command/load"
	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/summary"
	"github.com/resilint/resilint/internal/system"
	"github.com/resilint/resilint/internal/trace"
)

// Build analyses prog. It fails unless all of the code could be analysed.
func Build(ctx context.Context, prog *load.Program, cfg analyzers.Config) (*Report, error) {
	var b Builder
	if err := b.Add(ctx, prog, cfg); err != nil {
		return nil, err
	}
	return b.Report()
}

// A Builder makes one report of several programs, and keeps nothing else of them.
type Builder struct {
	// Focus is a line whose calls get a Story. Its column is not read.
	Focus Place
	// Around is the system that the programs are part of.
	Around Surroundings

	parts []*part
}

// Add analyses prog. No package may be named in two programs.
func (b *Builder) Add(ctx context.Context, prog *load.Program, cfg analyzers.Config) error {
	cfg.Named = prog.Named
	suite, err := analyzers.New(cfg)
	if err != nil {
		return err
	}
	b.Around.selects = suite.Select
	job := load.Job[*part]{Focus: load.Line{File: b.Focus.File, Number: b.Focus.Line}}
	if job.Settings, err = cache.Hash(cfg); err != nil {
		return err
	}
	job.Analyzer = func(block int) (*analysis.Analyzer, error) {
		cfg := cfg
		cfg.Block = block
		suite, err := analyzers.New(cfg)
		if err != nil {
			return nil, err
		}
		return suite.Review, nil
	}
	job.Keep = func(u load.Unit) *part {
		p := newPart(prog, u, b.Focus)
		for _, c := range slices.AppendSeq(slices.Concat(p.checks, p.joints), maps.Values(p.ignores)) {
			c.obey(suite.Select)
		}
		p.unit.tests = cfg.Tests
		return p
	}
	parts, err := load.Gather(ctx, prog, job)
	b.quote(parts)
	b.parts = append(b.parts, parts...)
	return err
}

// quote gives their Source to the checks that stand outside the package which found them.
// That package is not analysed again when only the text or the number of such a line changes.
func (b *Builder) quote(parts []*part) {
	for _, p := range parts {
		for _, c := range slices.Concat(p.checks, p.joints) {
			if c.Source == "" && c.Verdict != trace.Fine && b.Around.Line != nil {
				c.Source = b.Around.Line(c.Place)
			}
		}
	}
}

// Report returns the report. It fails unless all of the code could be analysed.
func (b *Builder) Report() (*Report, error) { return merge(b.parts, b.Around) }

// SawFocus reports whether the file of the focus is in a named package.
func (b *Builder) SawFocus() bool {
	return slices.ContainsFunc(b.parts, func(p *part) bool { return p.hasFocus })
}

// A part is one package's share of the report. It is cached: see load.Job for what it may depend on.
type part struct {
	unit      unit
	checks    []*Check
	joints    []*Check
	spares    []*Check // they have the fixes for faults that only an importer can find
	crossings []crossing
	called    []function
	entries   []*Entry
	ignores   map[Place]*Check // by site: the finding to make if the directive is unused
	waivers   []Place          // the sites of the directives that silence a check
	usages    map[string]trace.Usage
	failures  []string
	census    []Place
	servers   []countedServer
	followed  []string // see siteID
	bounded   []string
	wiring    wiring
	hasFocus  bool
	service   *system.Outline
	excuses   []waiver
	streaming []string // see streamingClients

	drivers, linked trace.Drivers // see summary.Result
}

func newPart(prog program, u load.Unit, focus Place) *part {
	result := u.Result.(*summary.Result)
	p := &part{failures: result.Failures, usages: result.Usages, ignores: map[Place]*Check{}, unit: newUnit(prog, u)}
	p.drivers, p.linked = result.Drivers, result.Linked
	for _, c := range result.Checks {
		if c.Waiver != nil && c.Verdict != trace.Fine {
			p.waivers = append(p.waivers, directiveSite(prog, c.Waiver.Site))
		}
	}
	id := func(site trace.Site) string { return siteID(prog, site) }
	p.followed, p.bounded = mapped(result.Trace.Followed, id), mapped(result.Trace.Bounded, id)
	if p.wiring = newWiring(prog, result); !u.Named {
		return p
	}
	loc := newLocator(prog, u)
	p.hasFocus, loc.given = loc.hasFile(focus.File), underGivenContexts(result.Trace)
	inv := newInventory(loc, result.Trace, focus, result)
	for i := range result.Checks {
		c, joint := &result.Checks[i], (*Check)(nil)
		members := result.Checks[i : i+1]
		if c.Members != nil {
			members, joint = c.Members, newCheck(c, loc)
			joint.Status, joint.Fix, p.joints = Failing, loc.fix(c.Fix), append(p.joints, joint)
		} else if c.Joint != nil && c.Reported && c.Verdict == trace.Fault {
			lone := *c.Joint
			lone.Rule, lone.Calls = c.Rule, c.Calls
			joint = newCheck(&lone, loc)
			joint.Status, joint.lone, p.joints = Failing, true, append(p.joints, joint)
		}
		for i := range members {
			check := newCheck(&members[i], loc)
			check.joint, p.checks = joint, append(p.checks, check)
			inv.link(&members[i], check)
		}
	}
	for i := range result.Spares {
		c := &result.Spares[i]
		p.spares = append(p.spares, &Check{cause: causeOf(c, prog), Place: loc.place(c.Place), Fix: loc.fix(c.Fix), premises: c.Premises})
	}
	p.streaming = streamingClients(result.Trace, prog)
	p.crossings, p.called = crossings(result.Trace, loc), calledFrom(result.Trace)
	for _, entry := range result.Trace.Entries {
		if len(entry.Calls)+len(entry.Gaps) > 0 {
			p.entries = append(p.entries, inv.entry(entry))
		}
	}
	p.outline(result, loc)
	for _, site := range result.Trace.Census {
		p.census = append(p.census, loc.place(site))
	}
	for _, server := range result.Trace.Servers {
		p.servers = append(p.servers, countServer(server, loc))
	}
	for _, ignore := range result.Ignores {
		p.ignores[directiveSite(prog, ignore.Site)] = unusedIgnore(ignore, loc)
	}
	return p
}

// siteID identifies a site in every program of a run.
func siteID(prog program, site trace.Site) string { return prog.Namespace(site.Pkg) + site.Key() }

// directiveSite identifies a directive in every program, whatever its package's path.
func directiveSite(prog program, site trace.Site) Place {
	dir, _ := filepath.EvalSymlinks(prog.Dir(site.Pkg)) // only a past revision's can be missing
	return Place{filepath.Join(cmp.Or(dir, prog.Dir(site.Pkg)), site.File), site.Line, site.Col}
}

// causeOf identifies the cause of a check in every program of a run.
func causeOf(c *finding.Check, prog program) string {
	return prog.Namespace(cmp.Or(c.Cause.Pkg, c.Place.Pkg)) + c.Rule + " " + c.Key
}

func newCheck(c *finding.Check, loc *locator) *Check {
	namespace := loc.prog.Namespace(cmp.Or(c.Cause.Pkg, c.Place.Pkg))
	check := &Check{
		Key:     Key{Rule: c.Rule, Package: c.Place.Pkg, Function: c.Place.Func, Operation: c.Operation},
		Kind:    c.Kind,
		Verdict: c.Verdict,
		Status:  Silent,
		Place:   loc.place(c.Place),
		Message: c.Message,

		cause:      causeOf(c, loc.prog),
		yieldsTo:   namespace + c.YieldsTo.Rule + " " + c.YieldsTo.Key,
		inherited:  c.Inherited,
		settled:    c.Settled,
		premises:   c.Premises,
		statements: areStatements(c.Calls),
		remote:     slices.ContainsFunc(c.Calls, func(call *trace.Call) bool { return call.Exchange.Remote }),
	}
	switch {
	case c.Verdict == trace.Fine:
		return check
	case c.Reported:
		check.Status, check.Fix = Failing, loc.fix(c.Fix)
	case c.Waiver != nil:
		check.Status, check.Reason, check.waivedFor = Waived, c.Waiver.Reason, c.Waiver.Rules
	case c.Inherited:
		check.Status = Imported
	}
	if c.Subject.Server != nil {
		check.Exposure = c.Exposure
		if server := c.Subject.Server; server.Supplied {
			check.gaps = []*Gap{{Supplied: true, site: siteID(loc.prog, server.Path.LastOwn())}}
		}
	}
	check.Source, check.Callers, check.ways = loc.line(check.Place), callers(c, loc), ways(c, loc)
	check.settle(c, loc)
	for _, cure := range slices.Compact(slices.Sorted(slices.Values(c.Cures))) {
		check.cures = append(check.cures, namespace+cure)
	}
	for _, call := range c.Dependents() {
		check.Dependents = append(check.Dependents, Step{loc.place(call.Site), call.Note})
	}
	for _, step := range c.Flow {
		if step.Site.IsValid() {
			check.Flow = append(check.Flow, Step{loc.place(step.Site), step.Note})
		}
	}
	return check
}

// obey gives the check the status that the settings ask for, in its file and in
// that of the call which leads there.
func (c *Check) obey(settings func(file string) *analyzers.Selection) {
	files := []*analyzers.Selection{settings(c.Place.File)}
	if c.away != nil {
		files = append(files, settings(c.away.Place.File))
	}
	for _, file := range files {
		switch {
		case file.Excluded:
			c.Status = Excluded
		case c.IsFinding() && c.Kind != unusedKind && !file.Enables(c.Category()):
			c.Status, c.Fix = Silent, nil
		case c.Status == Failing && file.Warns(c.Rule, c.Kind):
			c.Status = Warning
		}
		for _, e := range finding.Exposures() {
			if file.Tolerates(e) {
				c.Tolerated = append(c.Tolerated, e)
			}
		}
	}
}

const unusedKind = "unused"

func unusedIgnore(ignore finding.Ignore, loc *locator) *Check {
	directive := "//resilint:ignore " + strings.Join(ignore.Rules, ",")
	place := loc.place(ignore.Site)
	return &Check{
		Key:     Key{Rule: "directive", Package: ignore.Site.Pkg, Function: ignore.Site.Func, Operation: directive},
		Kind:    unusedKind,
		Verdict: trace.Fault,
		Status:  Failing,
		Place:   place,
		Source:  loc.line(place),
		Message: directive + " ignores nothing; delete it",
	}
}
