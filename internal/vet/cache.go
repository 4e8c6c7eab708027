package vet

import (
	"encoding/json"
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/resilint/resilint/internal/trace"
)

// A unit is one package as go vet describes it.
type unit struct {
	unitchecker.Config
	file string // where the description is
}

func readUnit(file string) (*unit, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	u := &unit{file: file}
	if err := json.Unmarshal(data, &u.Config); err != nil {
		return nil, fmt.Errorf("reading %s: %w", file, err)
	}
	return u, nil
}

// save writes the description, as it is now, beside go vet's.
func (u *unit) save() error {
	data, err := json.Marshal(u.Config)
	if err != nil {
		return err
	}
	u.file = filepath.Join(filepath.Dir(u.file), "resilint.cfg")
	return os.WriteFile(u.file, data, 0o600)
}

// own reports whether the package is in one of the user's modules.
func (u *unit) own() bool { return u.ModulePath != "" && u.ModuleVersion == "" }

// cacheIgnoresRole reports whether this is the go vet of Go 1.26. It caches the
// tool's output under one key whether the package was named or only imported, so
// after "go vet ./app", "go vet ./..." replays silence for all that app imports.
// The output must therefore be the same in both roles.
//
// Earlier versions cache no output, and so set no Stdout. Later ones set Module,
// except outside modules, where GoVersion is their own version.
func (u *unit) cacheIgnoresRole() bool {
	return u.Stdout != "" && u.Module == nil && (u.ModulePath != "" || version.Compare(u.GoVersion, "go1.27") < 0)
}

// checkNamed refuses to judge a third-party package as the user's own where its
// findings and facts would be replayed for every program that imports it. A
// failure is not cached.
func (u *unit) checkNamed() error {
	if u.cacheIgnoresRole() && !u.VetxOnly && !u.own() && !strings.HasPrefix(u.ImportPath, "command-line-arguments") {
		return fmt.Errorf("%s is not in a main module, and go vet before Go 1.27 cannot keep its findings apart; run: resilint %[1]s", u.ImportPath)
	}
	return nil
}

// reportAsIfNamed makes an imported package report its findings if naming it
// would hit the same cache entry, and returns the analyzers to run.
func (u *unit) reportAsIfNamed(rules []*analysis.Analyzer) ([]*analysis.Analyzer, error) {
	// A package that has tests of its own is named as "p [p.test]", under another key.
	if !u.VetxOnly || !u.own() || u.hasInternalTests() {
		return afterTestVariant(rules, false), nil
	}
	u.VetxOnly = false
	return afterTestVariant(rules, true), u.save()
}

// hasInternalTests reports whether the build has a test file in the package itself.
func (u *unit) hasInternalTests() bool {
	entries, _ := os.ReadDir(u.Dir) // unreadable is as good as no tests
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		name := filepath.Join(u.Dir, e.Name())
		if !trace.IsTestFile(name) || e.Name()[0] == '.' || e.Name()[0] == '_' || slices.Contains(u.IgnoredFiles, name) {
			return false
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly)
		return err == nil && !strings.HasSuffix(file.Name.Name, "_test")
	})
}

// afterTestVariant returns rules, changed to require testVariant. If silence is
// set they say nothing about a test variant.
func afterTestVariant(rules []*analysis.Analyzer, silence bool) []*analysis.Analyzer {
	for _, rule := range rules {
		run := rule.Run
		rule.Requires = append(rule.Requires, testVariant)
		rule.Run = func(pass *analysis.Pass) (any, error) {
			if silence && pass.ResultOf[testVariant].(bool) {
				return nil, nil
			}
			return run(pass)
		}
	}
	return rules
}

// testVariant finds the copies of packages that are made for a test. If p's
// external test imports q and q imports p, q is vetted twice, and nothing in the
// unit's description tells the two apart.
var testVariant = &analysis.Analyzer{
	Name:       "resilinttestvariant",
	Doc:        "report whether a package or one of its dependencies is built with test files",
	FactTypes:  []analysis.Fact{new(builtWithTests)},
	ResultType: reflect.TypeFor[bool](),
	Run: func(pass *analysis.Pass) (any, error) {
		variant := slices.ContainsFunc(pass.Pkg.Imports(), func(p *types.Package) bool {
			return pass.ImportPackageFact(p, new(builtWithTests))
		})
		for _, file := range pass.Files {
			variant = variant || trace.InTestFile(pass.Fset, file.FileStart)
		}
		if variant {
			pass.ExportPackageFact(new(builtWithTests))
		}
		return variant, nil
	},
}

type builtWithTests struct{}

func (*builtWithTests) AFact() {}
