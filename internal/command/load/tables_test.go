package load

import (
	"bytes"
	"strings"
	"testing"

	"github.com/resilint/resilint/internal/summary"
)

func TestBlankTables(t *testing.T) {
	many := func(element string) string { return strings.Repeat(element+",\n", summary.TableSource/len(element)) }
	for _, test := range []struct {
		name, src string
		blanked   bool
	}{
		{"numbers", "var t = []int{\n" + many("0x1f") + "}", true},
		{"own structs", "var (\n\tt = []row{\n" + many("row{key: 0x1f}") + "}\n)", true},
		{"within wiring", "var t = table{open: open, rows: []int{\n" + many("0x1f") + "}}", true},
		{"braces in strings", "var t = []string{\n" + many(`"}0x1f"`) + "}", true},
		{"short", "var t = []int{0x1f}\n//" + many("//"), false},
		{"counted", "var t = [...]int{\n" + many("0x1f") + "}", false},
		{"an import's type", "var t = []any{\n" + many("other.Row{0x1f}") + "}", false},
		{"a call", "var t = []int{\n" + many("0x1f") + "open()}", false},
		{"a dot import", "import . \"other\"\nvar t = []any{\n" + many("Row{0x1f}") + "}", false},
		{"in a function", "var a = 1\nfunc f() {\nvar t = []int{\n" + many("0x1f") + "}\n}", false},
	} {
		src := []byte("package p\n" + test.src + "\n")
		before := bytes.Clone(src)
		if blankTables(src); bytes.Contains(src, []byte("0x1f")) == test.blanked {
			t.Errorf("%s: blanked is %t", test.name, !test.blanked)
		}
		if bytes.Count(src, []byte("\n")) != bytes.Count(before, []byte("\n")) {
			t.Errorf("%s: lines have moved", test.name)
		}
	}
}
