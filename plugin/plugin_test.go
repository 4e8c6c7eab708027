package plugin

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

// The tests of cmd/resilint run the plugin inside golangci-lint.

func TestSettings(t *testing.T) {
	p, err := New(map[string]any{"strict": true, "disable": []string{"naiveretry"}, "fix-timeout": "5s"})
	if err != nil {
		t.Fatal(err)
	}
	all, err := p.BuildAnalyzers()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"notimeout": true, "nobreaker": true, "naiveretry": false} {
		if slices.ContainsFunc(all, func(a *analysis.Analyzer) bool { return a.Name == name }) != want {
			t.Errorf("%s is on: %v, want %v", name, !want, want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for want, settings := range map[string]map[string]any{
		`unknown field "stirct"`:      {"stirct": true},
		`unknown rule or kind "nope"`: {"enable": []string{"nope"}},
		`not "soon"`:                  {"fix-timeout": "soon"},
		`not "0s"`:                    {"fix-timeout": "0s"},
	} {
		if _, err := New(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", settings, err, want)
		}
	}
}
