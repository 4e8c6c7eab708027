package cli

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/cache"
	"github.com/resilint/resilint/internal/command/format"
	"github.com/resilint/resilint/internal/command/gate"
	"github.com/resilint/resilint/internal/command/load"
	"github.com/resilint/resilint/internal/command/report"
	"github.com/resilint/resilint/internal/finding"
)

// An analysis is the outcome of analysing one state of the code.
type analysis struct {
	*report.Report
	scope *load.Scope
	whole bool // no patterns or working directory leave a service out
}

// analyze loads and analyses the packages. cfg says which state of them.
func (cmd *command) analyze(ctx context.Context, what string, cfg load.Config) (*analysis, error) {
	return cmd.analyzeWith(ctx, new(report.Builder), what, cfg)
}

func (cmd *command) analyzeWith(ctx context.Context, builder *report.Builder, what string, cfg load.Config) (*analysis, error) {
	progress := newProgress(what)
	defer progress.clear()
	cfg.Patterns, cfg.Tags, cfg.Tests, cfg.Progress = cmd.args, cmd.tags, cmd.settings.Tests, progress.update
	if cfg.Cache = cmd.openCache(); cfg.Cache != nil {
		defer cfg.Cache.Trim()
	}
	if cfg.Overlay == nil { // the other states of the code would only repeat the notes
		cfg.Note = func(message string) {
			progress.clear()
			note("%s", message)
		}
	}
	suite, err := analyzers.New(cmd.settings)
	if err != nil {
		return nil, err
	}
	cfg.Excluded = func(file string) bool { return suite.Select(file).Excluded }
	if builder.Around, err = cmd.surroundings(cfg); err != nil {
		return nil, err
	}
	scope, err := load.Each(ctx, cfg, func(prog *load.Program) error { return builder.Add(ctx, prog, cmd.settings) })
	if err != nil {
		return nil, err
	}
	r, err := builder.Report()
	if err != nil {
		return nil, err
	}
	if cmd.unusedIgnores {
		r.Add(r.Unused...)
	}
	if cfg.Overlay == nil {
		progress.clear()
		cmd.noteUnread(scope)
		if r.TestSupport != nil {
			note("only tests import %s; -tests reports the findings there", finding.List(r.TestSupport))
		}
	}
	return &analysis{r, scope, !cmd.around.Partial}, nil
}

// openCache returns the command's cache, or nil if it could save nothing.
func (cmd *command) openCache() *load.Cache {
	if cmd.cache == nil {
		if store := cache.Default(); store != nil || cmd.fix || cmd.diff || cmd.newFromRev != "" {
			cmd.cache = load.NewCache(store)
		}
	}
	return cmd.cache
}

// A linter finds what is new: not in the baseline, and not in the past revision.
type linter struct {
	*command
	accepted gate.Baseline  // nil without -baseline
	revision *gate.Revision // nil without -new-from-rev
	past     *analysis      // of the revision, once it is needed
}

func (cmd *command) lint(ctx context.Context) (int, error) {
	l, err := newLinter(ctx, cmd)
	if err != nil {
		return ExitError, err
	}
	a, err := l.check(ctx, nil)
	switch {
	case err != nil:
	case cmd.writeBaseline != "":
		err = l.record(a)
	case cmd.fix || cmd.diff:
		a, err = l.mend(ctx, a)
	}
	if err == nil {
		err = l.compare(ctx, a)
	}
	if err != nil {
		return ExitError, err
	}
	if err := cmd.write(a.Report); err != nil {
		return ExitError, err
	}
	l.noteBaseline(a)
	l.noteUnknowns(a)
	if len(a.With(report.Failing)) > 0 {
		return exitFindings, nil
	}
	return exitClean, nil
}

// noteUnknowns keeps silence from reading as a pass.
func (l *linter) noteUnknowns(a *analysis) {
	if l.format == "text" && !l.diff && isTerminal(os.Stdout) {
		return // the report says so itself
	}
	next := "-strict or resilint calls"
	if l.settings.Strict {
		next = "resilint calls"
	}
	if n := a.Unshown(); n > 0 {
		note("%s unknown; %s says where and why", format.Count(n, "check"), next)
	}
}

func newLinter(ctx context.Context, cmd *command) (l *linter, err error) {
	l = &linter{command: cmd}
	if cmd.writeBaseline != "" {
		err = gate.CheckWritable(cmd.path(cmd.writeBaseline))
	}
	if cmd.baseline != "" && err == nil {
		l.accepted, err = gate.ReadBaseline(cmd.path(cmd.baseline))
	}
	if cmd.newFromRev != "" && err == nil {
		l.revision, err = gate.ReadRevision(ctx, cmd.dir, cmd.newFromRev, cmd.mayDeploy)
	}
	return l, err
}

// check analyses the working tree, as changed by overlay, and marks what is not new.
func (l *linter) check(ctx context.Context, overlay load.Overlay) (*analysis, error) {
	a, err := l.analyze(ctx, "analysing", load.Config{Dir: l.dir, Overlay: overlay})
	if err != nil {
		return nil, err
	}
	if l.revision != nil && len(a.Findings()) > 0 {
		if err := l.readPast(ctx); err != nil {
			return nil, err
		}
		l.revision.Apply(a.Report, l.past.Findings())
	}
	l.accepted.Apply(a.Report)
	return a, nil
}

func (l *linter) readPast(ctx context.Context) (err error) {
	if l.past == nil {
		cfg := load.Config{Dir: l.revision.Dir, Overlay: l.revision.Overlay, AllowAbsent: true}
		if l.past, err = l.analyze(ctx, "analysing the past revision", cfg); err != nil {
			return fmt.Errorf("cannot analyse revision %s: %w", l.newFromRev, err)
		}
	}
	return nil
}

// compare gives the report its Change, if there is a gate.
func (l *linter) compare(ctx context.Context, a *analysis) error {
	// Code with no findings passes whatever its past was, so only a checklist needs that.
	if l.revision != nil && slices.ContainsFunc(l.outputs, output.hasChecklist) {
		if err := l.readPast(ctx); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			note("revision %s cannot be analysed, so the checklist is not limited to what changed since", l.newFromRev)
		}
	}
	switch {
	case l.past != nil:
		a.Change = l.revision.Change(a.Report, l.past.Report)
	case l.accepted != nil:
		a.Change = l.accepted.Change(a.Report, a.covers)
	}
	return nil
}
