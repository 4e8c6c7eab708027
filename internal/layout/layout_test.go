// Package layout tests what each part of resilint may know of the others.
package layout

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const (
	root   = "../.."
	module = "github.com/resilint/resilint/"
)

// mayImport has, for each part, the other parts that its code may import. A part is a
// folder with all below it, but for those that have a row of their own. Tests are free.
var mayImport = map[string]string{
	"trace":   "",
	"inline":  "",
	"cache":   "",
	"finding": "trace",

	"engine/caps":     "",
	"engine/ir":       "trace engine/caps",
	"engine/lower":    "trace engine/caps engine/ir",
	"engine/census":   "trace engine/caps engine/ir",
	"engine/abs":      "trace engine/caps engine/ir",
	"engine/interp":   "trace engine/caps engine/ir engine/abs",
	"engine/effects":  "trace engine/caps engine/ir engine/abs engine/interp",
	"engine/classify": "trace engine/caps",
	"engine/survey":   "trace engine/caps engine/ir engine/abs engine/interp engine/effects engine/census engine/classify",

	"yamlfile":      "",
	"system/deploy": "yamlfile",
	"system":        "trace finding system/deploy",
	"catalog/model": "yamlfile engine/lower",
	"catalog":       "trace catalog/model engine/caps engine/ir engine/abs engine/effects",
	"summary":       "trace finding catalog catalog/model engine/caps engine/ir engine/lower engine/survey",

	// A rule only reads the trace, and a fix only reads verdicts: neither knows of the other.
	rules:       "trace finding",
	"fix":       "trace finding",
	"analyzers": "finding catalog/model summary fix " + rules,

	"settings": "finding yamlfile catalog/model system system/deploy analyzers " + rules,
	"command":  "cache trace inline finding engine/ir summary fix system system/deploy analyzers settings",
	"vet":      "cache trace summary analyzers settings command",

	"fixture":   "summary analyzers command " + rules,
	"bench":     "",
	"nginxtest": "",
}

// rules is the part that has every package below analyzers.
const rules = "analyzers/*"

// partOf returns the part that a folder of the module belongs to, or "".
func partOf(dir string) string {
	if strings.HasPrefix(dir, "analyzers/") {
		return rules
	}
	for dir = strings.TrimPrefix(dir, "internal/"); dir != "."; dir = path.Dir(dir) {
		if _, ok := mayImport[dir]; ok {
			return dir
		}
	}
	return ""
}

// sources parses the files below some folders, by their names in the module. It leaves out tests.
func sources(t *testing.T, dirs ...string) map[string]*ast.File {
	t.Helper()
	files := map[string]*ast.File{}
	for _, dir := range dirs {
		err := fs.WalkDir(os.DirFS(root), dir, func(name string, d fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case d.Name() == "testdata":
				return fs.SkipDir
			case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
				files[name], err = parser.ParseFile(token.NewFileSet(), path.Join(root, name), nil, parser.SkipObjectResolution)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func unquote(t *testing.T, literal *ast.BasicLit) string {
	t.Helper()
	text, err := strconv.Unquote(literal.Value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestImports(t *testing.T) {
	files, used := sources(t, "internal", "analyzers"), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		from := partOf(path.Dir(name))
		if used[from] = true; from == "" {
			t.Errorf("%s belongs to no part: give it a row in mayImport", name)
			continue
		}
		for _, spec := range files[name].Imports {
			dir, own := strings.CutPrefix(unquote(t, spec.Path), module)
			// The packages of one part may use each other, but no rule hangs on another.
			if to := partOf(dir); own && (to != from || to == rules) && !slices.Contains(strings.Fields(mayImport[from]), to) {
				t.Errorf("%s imports %s, but %s may import only: %s", name, dir, from, mayImport[from])
			}
		}
	}
	for part := range mayImport {
		if !used[part] {
			t.Errorf("mayImport has a row for %s, which has no code", part)
		}
	}
}

// thirdParty matches an import path that starts with a domain, as none in the standard library does.
var thirdParty = regexp.MustCompile(`\b[a-z0-9-]+(\.[a-z0-9-]+)*\.[a-z]{2,}/[\w-]+`)

// libraryPaths returns the strings in a file, apart from its imports, that name a third party's package.
func libraryPaths(t *testing.T, file *ast.File) (paths []string) {
	ast.Inspect(file, func(n ast.Node) bool {
		if literal, ok := n.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			paths = append(paths, thirdParty.FindAllString(unquote(t, literal), -1)...)
		}
		_, isImport := n.(*ast.ImportSpec)
		return !isImport
	})
	return paths
}

func TestEngineNamesNoLibrary(t *testing.T) {
	for name, file := range sources(t, "internal/engine") {
		if paths := libraryPaths(t, file); paths != nil {
			t.Errorf("%s names %v: what is known of a library belongs in the catalog", name, paths)
		}
	}
}

func TestLibraryPaths(t *testing.T) {
	const src = `package p
import "golang.org/x/tools/go/ssa"
var _ = []string{"net/http:Client.Do", "context:Canceled", "*github.com/gin-gonic/gin:Context", "k8s.io/client-go", "gopkg.in/yaml.v3"}`
	file, err := parser.ParseFile(token.NewFileSet(), "p.go", src, 0)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := libraryPaths(t, file), []string{"github.com/gin-gonic", "k8s.io/client-go", "gopkg.in/yaml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
