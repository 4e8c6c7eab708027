package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Each calls visit with the program that cfg's patterns name or, if there are none,
// with that of each workspace and each other module under cfg.Dir. It lists the
// next only when visit has returned, so that one is in memory at a time, and it
// goes on after a failure, so that the error has them all.
func Each(ctx context.Context, cfg Config, visit func(*Program) error) (*Scope, error) {
	env, err := cfg.environment(ctx)
	if err != nil {
		return nil, err
	}
	if len(cfg.Patterns) > 0 {
		return eachNamed(ctx, cfg, env, visit)
	}
	if cfg.tree, err = readTree(cfg.Dir, cfg.Overlay, env); err != nil {
		return nil, err
	}
	builds, err := cfg.builds()
	if err != nil {
		return nil, err
	}
	if len(builds) == 0 && !cfg.AllowAbsent {
		cfg.Patterns, cfg.tree = []string{"./..."}, nil // the go command says best what is wrong
		return eachNamed(ctx, cfg, env, visit)
	}
	scope := newScope()
	var errs []error
	for _, b := range builds {
		prog, err := List(ctx, b)
		if err == nil {
			err = visit(prog)
		}
		switch dir := relative(cfg.Dir, b.Dir); {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err == nil:
			scope.add(prog)
		case b.Dir == cfg.Dir:
			errs = append(errs, err)
		case cfg.Excluded != nil && cfg.Excluded(filepath.Join(b.Dir, "go.mod")):
			cfg.tree.skip(b.Dir, "it is excluded, and does not load")
		default:
			errs = append(errs, fmt.Errorf("in the module in %s:\n%w\nto go on without it, list %[1]s under exclude in resilint.yaml", dir, err))
		}
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	if len(scope.named) == 0 && !cfg.AllowAbsent {
		return nil, errors.New("no Go files to analyse; test files need -tests, and others may need -tags, GOOS or GOARCH")
	}
	cfg.noteSkipped(scope)
	return scope, nil
}

func eachNamed(ctx context.Context, cfg Config, env environment, visit func(*Program) error) (*Scope, error) {
	cfg.Patterns = slices.Clone(cfg.Patterns)
	for i, pattern := range cfg.Patterns {
		cfg.Patterns[i] = respell(pattern, cfg.Dir)
	}
	scope := newScope()
	prog, err := list(ctx, cfg, env)
	if err == nil {
		scope.add(prog)
	}
	if cfg.Note != nil && ctx.Err() == nil {
		cfg.noteNested(scope, env) // after a failure too, of which they may be the cause
	}
	if err != nil {
		return nil, err
	}
	return scope, visit(prog)
}

// builds divides the tree among runs of the go command. The modules of a workspace
// share one, as they share their dependencies.
func (cfg *Config) builds() ([]Config, error) {
	var builds []Config
	for _, m := range cfg.tree.modules {
		if !m.hasCode || m.skipped != "" {
			continue
		}
		work, err := cfg.workspaceOf(m)
		if err != nil {
			return nil, err
		}
		b := *cfg
		b.base, b.work, b.Patterns = cfg.Dir, work, []string{wildcard(cfg.Dir, m.top)}
		switch i := slices.IndexFunc(builds, func(b Config) bool { return b.work == work }); {
		case work != "" && i >= 0:
			builds[i].Patterns = append(builds[i].Patterns, b.Patterns...)
			continue
		case work != "":
		case isDir(m.top):
			b.Dir, b.work, b.Patterns = m.top, "off", []string{"./..."}
		default:
			// Only the overlay has the module, so the go command cannot run in it. A
			// workspace reaches it from outside.
			b.work, b.Overlay = filepath.Join(cfg.Dir, "resilint.work"), maps.Clone(cfg.Overlay)
			b.Overlay[b.work] = fmt.Appendf(nil, "go %s\nuse %q\n", cmp.Or(m.goVersion, "1.18"), m.dir)
		}
		builds = append(builds, b)
	}
	return builds, nil
}

// wildcard returns the pattern that, in dir, matches the packages under top.
func wildcard(dir, top string) string {
	return strings.Replace("./"+relative(dir, top)+"/...", "././", "./", 1)
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
