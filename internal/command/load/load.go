// Package load runs an analyzer on Go packages, from source and without
// compiling them.
//
// It does the job of go/packages and go/analysis/checker in a fraction of their
// time and memory, because it knows which function bodies the analyzer reads.
// Each package that needs them is parsed, type-checked and analysed in one step,
// after which its syntax and types are garbage. Importers see every package cut down
// to its declarations, which are loaded only when an analysis needs them.
package load

import (
	"cmp"
	"context"
	"errors"
	"go/token"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/cache"
	"github.com/resilint/resilint/internal/summary"
)

// A Config says which packages to load.
type Config struct {
	Dir      string // absolute; where the go command runs
	Patterns []string
	Tags     string
	Tests    bool
	Overlay  Overlay
	// AllowAbsent accepts patterns that match nothing, as they may in a past
	// revision.
	AllowAbsent bool
	// Cache, if not nil, is where Gather keeps results.
	Cache *Cache
	// RealLines has Gather renumber no lines. That must change nothing but what an edit redoes.
	RealLines bool
	// Progress, if not nil, is called after each package is analysed, one call
	// at a time.
	Progress func(done, total int)
	// Excluded, if not nil, reports whether no findings are wanted in a file.
	Excluded func(file string) bool
	// Note, if not nil, is told of the code that is left out.
	Note func(message string)

	tree *tree  // the code that is analysed along with this, if there are no patterns
	base string // the user's working directory, if that is not Dir
	work string // overrides GOWORK
	cgo  bool   // overrides CGO_ENABLED
}

// baseDir returns the directory that messages name files from.
func (cfg *Config) baseDir() string { return cmp.Or(cfg.base, cfg.Dir) }

// A Unit is a package that has just been analysed.
type Unit struct {
	Pass   *analysis.Pass
	Result any // the analyzer's
	// Named reports that the patterns ask for this unit's findings. Of the
	// variants of a package that its tests bring, each file is in one named unit.
	Named bool
	// Main reports that the package is in a main module.
	Main bool

	reads map[string]cache.ID // the files of other packages that were read through Pass
}

// Analyze runs the analyzer on every package whose function bodies matter, and
// returns what keep makes of each, in dependency order. Keep is called
// concurrently. Whatever it retains of the pass stays in memory.
//
// The analyzer may use the summary.Fact of direct imports, and no other fact.
func Analyze[T any](ctx context.Context, prog *Program, analyzer *analysis.Analyzer, keep func(Unit) T) ([]T, error) {
	outcomes, err := prog.analyze(ctx, func(l *loader, p *metadata, imports []*outcome) *outcome {
		o := new(outcome)
		o.err = l.analyse(ctx, p, analyzer, imports, func(u Unit, fact *summary.Fact) error {
			o.value, o.fact = keep(u), func() (*summary.Fact, error) { return fact, nil }
			return nil
		})
		return o
	}, false)
	kept := make([]T, len(outcomes))
	for i, o := range outcomes {
		kept[i], _ = o.value.(T) // it may be a nil interface
	}
	return kept, err
}

// An outcome is what is left of a package once it is analysed.
type outcome struct {
	pkg   *metadata
	fact  func() (*summary.Fact, error) // which may be nil
	value any
	lines []summary.Renumbered
	// exported is a hash of all that the analysis of an importer can learn of the package.
	exported cache.ID
	err      error
}

// A step gives a package its outcome, when its analysed imports have theirs.
type step func(l *loader, p *metadata, imports []*outcome) *outcome

// analyze takes the step for each package whose bodies matter, and returns the outcomes in dependency order.
func (prog *Program) analyze(ctx context.Context, step step, hash bool) (outcomes []*outcome, err error) {
	for _, allCgo := range []bool{false, true} {
		l := &loader{
			prog: prog, fset: token.NewFileSet(), cpus: make(chan struct{}, runtime.GOMAXPROCS(0)),
			declared: make(map[*metadata]func() *declared, len(prog.packages)),
		}
		if l.translated, err = prog.translateCgo(ctx, allCgo); err != nil {
			return nil, err
		}
		finished := make(chan []*outcome, 1)
		go func() {
			if hash {
				l.hashSources(ctx)
			}
			finished <- l.walk(ctx, step)
		}()
		select {
		case <-ctx.Done(): // the packages in progress may take long to finish
		case outcomes = <-finished:
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err = distinctErrors(outcomes); !errors.Is(err, errNeedsCgo) {
			break
		}
	}
	if err != nil {
		return nil, errors.Join(err, CheckToolchain(prog.env.GOVERSION))
	}
	return outcomes, nil
}

// distinctErrors joins the errors of packages. Importers fail with the very error
// of their import, which is given once.
func distinctErrors(outcomes []*outcome) error {
	var errs []error
	for _, o := range outcomes {
		if o.err != nil && !slices.Contains(errs, o.err) {
			errs = append(errs, o.err)
		}
	}
	return errors.Join(errs...)
}

// A loader holds the state of one analysis.
type loader struct {
	prog       *Program
	translated map[*metadata][]string // the files of cgo packages, after cgo
	fset       *token.FileSet
	cpus       chan struct{} // a semaphore
	declared   map[*metadata]func() *declared
	hashes     *hashes // nil without a cache
}

func (l *loader) walk(ctx context.Context, step step) []*outcome {
	var (
		analysed = bodiesOf(l.prog.packages)
		outcomes = make(map[*metadata]func() *outcome, len(analysed))
		mu       sync.Mutex
		done     int
	)
	for _, p := range l.prog.packages {
		l.declared[p] = sync.OnceValue(func() *declared { return l.declare(ctx, p) })
	}
	for _, p := range analysed {
		outcomes[p] = sync.OnceValue(func() *outcome {
			var imports []*outcome
			for _, q := range bodiesOf(l.prog.imports(p)) {
				o := outcomes[q]()
				if o.err != nil {
					return o
				}
				imports = append(imports, o)
			}
			o := step(l, p, imports)
			o.pkg = p
			mu.Lock()
			defer mu.Unlock()
			if done++; l.prog.cfg.Progress != nil && o.err == nil {
				l.prog.cfg.Progress(done, len(analysed))
			}
			return o
		})
	}
	return await(analysed, outcomes)
}

func bodiesOf(packages []*metadata) []*metadata {
	return slices.DeleteFunc(slices.Clone(packages), func(p *metadata) bool { return !p.bodies })
}

// await does the work for each of packages, concurrently.
func await[T any](packages []*metadata, work map[*metadata]func() T) []T {
	results := make([]T, len(packages))
	var wg sync.WaitGroup
	for i, p := range packages {
		wg.Go(func() { results[i] = work[p]() })
	}
	wg.Wait()
	return results
}

// compute runs f when a CPU is free. Running more at once would only hold more
// syntax in memory.
func (l *loader) compute(ctx context.Context, f func() error) error {
	l.cpus <- struct{}{}
	defer func() { <-l.cpus }()
	if err := ctx.Err(); err != nil {
		return err
	}
	return f()
}
