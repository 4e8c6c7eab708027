package load

import (
	"cmp"
	"context"
	"fmt"
	"go/build"
	"path/filepath"
	"slices"
	"strings"
)

// noteSkipped names the code in the tree that was not analysed.
func (cfg *Config) noteSkipped(scope *Scope) {
	for _, m := range cfg.tree.modules {
		if !m.hasCode || scope.analysed[m.dir] {
			continue
		}
		dirs, why := []string{relative(cfg.Dir, m.top)}, cmp.Or(m.skipped, m.failed)
		if why == "" {
			why = "it has only tests, or files that build constraints exclude"
		} else if m.dir == "" {
			dirs = cfg.tree.directoriesOf(m, cfg.Dir)
		}
		cfg.note("left out %s: %s", strings.Join(dirs, ", "), why)
	}
}

// noteNested names the modules at whose edge a pattern such as "./..." stopped.
func (cfg *Config) noteNested(scope *Scope, env environment) {
	var patterns, tops []string
	for _, pattern := range cfg.Patterns {
		if top, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/..."); ok && (build.IsLocalImport(top) || filepath.IsAbs(top)) {
			patterns, tops = append(patterns, pattern), append(tops, absolute(cfg.Dir, top))
		}
	}
	for i, pattern := range patterns {
		t, err := readTree(tops[i], cfg.Overlay, env)
		if err != nil {
			cfg.note("cannot tell which modules %s leaves out: %v", pattern, err)
			continue
		}
		var dirs []string
		for _, m := range t.modules[1:] {
			scope.modules[m.dir] = m.path // so that its packages do not pass for removed ones
			if m.hasCode && m.skipped == "" && !scope.analysed[m.dir] && !slices.Contains(tops, m.dir) {
				dirs = append(dirs, relative(cfg.Dir, m.dir))
			}
		}
		if len(dirs) > 0 {
			cfg.note("%s leaves out the modules in %s; give no pattern to lint them too", pattern, strings.Join(dirs, ", "))
		}
	}
}

// noteCgo names the files that the patterns would take in if cgo were on. The go
// command turns it off by itself where there is no C compiler.
func (cfg *Config) noteCgo(ctx context.Context, listed []*metadata) error {
	seen := map[string]bool{}
	for _, p := range listed {
		for _, name := range p.GoFiles {
			seen[absolute(p.Dir, name)] = true
		}
	}
	withCgo := *cfg
	withCgo.cgo, withCgo.Tests = true, false // -find, which needs no compiler, refuses -test
	packages, _, err := withCgo.list(ctx, []string{"-find", "-json=Dir,Standard,GoFiles,CgoFiles,TestGoFiles,XTestGoFiles"}, cfg.Patterns)
	if err != nil {
		return err
	}
	var files []string
	for _, p := range packages {
		names := slices.Concat(p.GoFiles, p.CgoFiles)
		if cfg.Tests {
			names = slices.Concat(names, p.TestGoFiles, p.XTestGoFiles)
		}
		for _, name := range names {
			if file := absolute(p.Dir, name); !seen[file] && !p.Standard {
				files = append(files, relative(cfg.baseDir(), file))
			}
		}
	}
	if slices.Sort(files); len(files) > 0 {
		cfg.note("left out %s: cgo is off; it needs a C compiler and CGO_ENABLED=1", strings.Join(files, ", "))
	}
	return nil
}

func (cfg *Config) note(format string, args ...any) {
	if cfg.Note != nil {
		cfg.Note(fmt.Sprintf(format, args...))
	}
}
