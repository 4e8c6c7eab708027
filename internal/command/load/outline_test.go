package load

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"testing"
)

func outlineOf(t *testing.T, src string) [][]byte {
	t.Helper()
	name := filepath.Join(t.TempDir(), "p.go")
	if err := os.WriteFile(name, []byte("package p\n"+src), 0o666); err != nil {
		t.Fatal(err)
	}
	return Outline([]string{name})
}

func TestOutlinePassesAFullCheck(t *testing.T) {
	sources := outlineOf(t, `import ("errors"; "io"; "math/rand/v2"; "os")
		var Err, Draw = errors.New("no"), func(*rand.Rand) int { return os.Getpid() }
		var usual = T{N: 1}
		var N = usual.N
		type T struct{ io.Reader; N int }
		func (T) Len() int { return hidden() }
		func First[E any](list []E) E { return list[0] }
		func hidden() int { return 1 }`)
	if len(sources) != 1 {
		t.Fatalf("got %q", sources)
	}
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "outline.go", sources[0], 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := (&types.Config{Importer: importer.ForCompiler(fset, "source", nil)}).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, sources[0])
	}
	if pkg.Scope().Lookup("Draw") == nil || pkg.Scope().Lookup("hidden") != nil || filepath.Base(fset.Position(file.Package).Filename) != "p.go" {
		t.Errorf("got:\n%s", sources[0])
	}
}

func TestOutlineDoesNotGuess(t *testing.T) {
	for _, src := range []string{
		`import "example.com/lib-go"; var V other.T`,
		`import ("example.com/a/go-log"; "log"); var V log.T`,
		`import . "io"; var V Reader`,
		`func (`,
	} {
		if sources := outlineOf(t, src); sources != nil {
			t.Errorf("%s: got %q", src, sources)
		}
	}
}
