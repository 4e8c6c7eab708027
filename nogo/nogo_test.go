package nogo

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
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
