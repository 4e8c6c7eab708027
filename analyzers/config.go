package analyzers

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/finding"
)

// DefaultFixTimeout is the limit that a fix adds unless told otherwise.
const DefaultFixTimeout = 30 * time.Second

// Config holds the settings that every driver shares. The zero value is the
// default.
type Config struct {
	// Strict also reports unknowns and the kinds that are off by default.
	Strict bool
	// Tests also reports findings in test files.
	Tests bool
	// Enable and Disable list rules ("naiveretry") or kinds
	// ("naiveretry/no-jitter"). Enable adds to the defaults. A kind overrides
	// its rule, and otherwise Disable wins.
	Enable, Disable []string
	// Helpers makes retry fixes call resil.
	Helpers bool
	// FixTimeout is the limit that a fix adds.
	FixTimeout time.Duration
	// Named reports whether the user asked for the package by name. Such a
	// package counts as the user's own even if it belongs to another module or
	// to the standard library. It may be nil.
	Named func(path string) bool
}

// enabledKinds returns the set of "rule/kind" names that are reported.
func (cfg Config) enabledKinds(rules []*finding.Rule) (map[string]bool, error) {
	for _, name := range slices.Concat(cfg.Enable, cfg.Disable) {
		if !finding.Exists(rules, name) {
			return nil, fmt.Errorf("unknown rule or kind %q; the rules are %s", name, strings.Join(finding.Names(rules), ", "))
		}
	}
	enabled := map[string]bool{}
	for _, rule := range rules {
		// Enabling a rule that has no default kinds must switch something on.
		optIn := !slices.ContainsFunc(rule.Kinds, func(k finding.Kind) bool { return !k.Strict })
		for _, kind := range rule.Kinds {
			name := rule.Name + "/" + kind.Name
			switch {
			case slices.Contains(cfg.Disable, name):
			case slices.Contains(cfg.Enable, name):
				enabled[name] = true
			case slices.Contains(cfg.Disable, rule.Name):
			case cfg.Strict, !kind.Strict, optIn && kind.Name != finding.KindUnknown && slices.Contains(cfg.Enable, rule.Name):
				enabled[name] = true
			}
		}
	}
	return enabled, nil
}
