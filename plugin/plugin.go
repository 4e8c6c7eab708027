// Package plugin registers resilint as a golangci-lint module plugin.
package plugin

import (
	"fmt"
	"time"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/analyzers"
)

func init() { register.Plugin("resilint", New) }

// settings are named like the command's flags.
type settings struct {
	Strict     bool     `json:"strict"`
	Tests      bool     `json:"tests"`
	Enable     []string `json:"enable"`
	Disable    []string `json:"disable"`
	Helpers    bool     `json:"helpers"`
	FixTimeout string   `json:"fix-timeout"`
}

// New returns the plugin for the settings in a golangci-lint configuration. An
// unknown setting is an error.
func New(raw any) (register.LinterPlugin, error) {
	s, err := register.DecodeSettings[settings](raw)
	if err != nil {
		return nil, err
	}
	cfg := analyzers.Config{Strict: s.Strict, Tests: s.Tests, Enable: s.Enable, Disable: s.Disable, Helpers: s.Helpers}
	if s.FixTimeout != "" {
		if cfg.FixTimeout, err = time.ParseDuration(s.FixTimeout); err != nil || cfg.FixTimeout <= 0 {
			return nil, fmt.Errorf("fix-timeout needs a positive duration such as 10s, not %q", s.FixTimeout)
		}
	}
	suite, err := analyzers.New(cfg)
	if err != nil {
		return nil, err
	}
	return linter(suite.Analyzers), nil
}

type linter []*analysis.Analyzer

func (l linter) BuildAnalyzers() ([]*analysis.Analyzer, error) { return l, nil }

func (linter) GetLoadMode() string { return register.LoadModeTypesInfo }
