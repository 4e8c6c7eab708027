package nogo

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
)

// A build drives an analyzer as nogo does: one package at a time, on export data,
// with no module, and with no facts about the standard library.
type build struct {
	analyzer *analysis.Analyzer
	fset     *token.FileSet
	std      types.Importer
	packages map[string]*types.Package
	facts    map[*types.Package]analysis.Fact
	findings []string
}

func (b *build) Import(path string) (*types.Package, error) {
	if pkg := b.packages[path]; pkg != nil {
		return pkg, nil
	}
	return b.std.Import(path)
}

func (b *build) analyze(t *testing.T, path, name, src string) {
	t.Helper()
	file, err := parser.ParseFile(b.fset, name, src, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}
	pkg, err := (&types.Config{Importer: b}).Check(path, b.fset, []*ast.File{file}, info)
	if err != nil {
		t.Fatal(err)
	}
	b.packages[path] = pkg
	_, err = b.analyzer.Run(&analysis.Pass{
		Analyzer: b.analyzer, Fset: b.fset, Files: []*ast.File{file}, Pkg: pkg, TypesInfo: info, TypesSizes: types.SizesFor("gc", "amd64"),
		ReadFile:          func(string) ([]byte, error) { return []byte(src), nil },
		ExportPackageFact: func(fact analysis.Fact) { b.facts[pkg] = fact },
		ImportPackageFact: func(from *types.Package, fact analysis.Fact) bool {
			if b.facts[from] != nil {
				reflect.ValueOf(fact).Elem().Set(reflect.ValueOf(b.facts[from]).Elem())
			}
			return b.facts[from] != nil
		},
		Report: func(d analysis.Diagnostic) {
			rule, _, _ := strings.Cut(d.Category, "/")
			b.findings = append(b.findings, fmt.Sprint(b.fset.Position(d.Pos).Filename, " ", rule))
		},
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnalyzer(t *testing.T) {
	if err := analysis.Validate([]*analysis.Analyzer{Analyzer}); err != nil || len(Analyzer.FactTypes) == 0 {
		t.Fatalf("fact types %v: %v", Analyzer.FactTypes, err)
	}
	for disable, want := range map[string]string{"": "[app/app.go notimeout]", "notimeout": "[]"} {
		b := &build{
			analyzer: newAnalyzer(), fset: token.NewFileSet(), std: importer.Default(),
			packages: map[string]*types.Package{}, facts: map[*types.Package]analysis.Fact{},
		}
		if err := b.analyzer.Flags.Set("disable", disable); err != nil {
			t.Fatal(err)
		}
		b.analyze(t, "example.com/sdk", "external/sdk/sdk.go", `package sdk; import "net/http"; func Get() { http.Get("") }`)
		b.analyze(t, "app", "app/app.go", `package app; import "example.com/sdk"; func Run() { sdk.Get() }`)
		if got := fmt.Sprint(b.findings); got != want {
			t.Errorf("with disable=%s: got %s, want %s", disable, got, want)
		}
	}
}

func TestGuessModule(t *testing.T) {
	type file struct{ name, lineDirective string }
	for _, test := range []struct {
		name  string
		files []file
		own   bool
	}{
		{"workspace", []file{{"app/a.go", ""}}, true},
		{"other repository", []file{{"external/sdk/a.go", ""}, {"bazel-out/k8/bin/external/sdk/b.go", ""}}, false},
		{"generated elsewhere", []file{{"app/lexer.go", "../../lexer.rl"}}, true},
		{"cgo", []file{{"../work/_cgo_gotypes.go", ""}, {"../work/a.cgo1.go", abs(t, "app/a.go")}}, true},
		{"cgo in another repository", []file{{"../work/_cgo_gotypes.go", ""}, {"../work/a.cgo1.go", abs(t, "external/sdk/a.go")}}, false},
	} {
		pass := &analysis.Pass{Fset: token.NewFileSet(), Pkg: types.NewPackage("p", "p")}
		for _, f := range test.files {
			src := "package p"
			if f.lineDirective != "" {
				src = "//line " + f.lineDirective + ":1\n" + src
			}
			parsed, err := parser.ParseFile(pass.Fset, f.name, src, 0)
			if err != nil {
				t.Fatal(err)
			}
			pass.Files = append(pass.Files, parsed)
		}
		if own := guessModule(pass).Version == ""; own != test.own {
			t.Errorf("%s: own is %t, want %t", test.name, own, test.own)
		}
	}
}

func abs(t *testing.T, name string) string {
	t.Helper()
	name, err := filepath.Abs(name)
	if err != nil {
		t.Fatal(err)
	}
	return name
}
