package fix

import (
	"fmt"
	"go/token"
	"go/types"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// ResilPath is the module of the run-time helpers, which fixes may import.
const ResilPath = "github.com/resilint/resilint/resil"

// importPaths are the packages in new text whose path is not their name.
var importPaths = map[string]string{
	"http": "net/http", "sql": "database/sql", "resil": ResilPath,
	"codes": "google.golang.org/grpc/codes", "status": "google.golang.org/grpc/status",
}

var placeholder = regexp.MustCompile(`\$\w+`)

// code formats new text, in which $time stands for that package and $min for that
// builtin. What they are called is settled where the text is put.
func code(format string, args ...any) string {
	return fmt.Sprintf(placeholder.ReplaceAllStringFunc(format, func(s string) string {
		if importPath, ok := importPaths[s[1:]]; ok {
			return reference(importPath, path.Base(importPath))
		}
		return reference(s[1:], s[1:])
	}), args...)
}

// reference stands for a package in new text. Source code cannot contain NUL.
func reference(path, name string) string { return "\x00" + path + " " + name + "\x00" }

func referenceTo(pkg *types.Package) string { return reference(pkg.Path(), pkg.Name()) }

// resolve replaces the references in text with the names that they have at pos.
func (d *Draft) resolve(text string, pos token.Pos) string {
	parts := strings.Split(text, "\x00")
	for i := 1; i < len(parts); i += 2 {
		path, name, _ := strings.Cut(parts[i], " ")
		if types.Universe.Lookup(path) == nil {
			name = d.importName(path, name, pos)
		} else if !d.hasBuiltin(name, pos) {
			d.failed = true
		}
		parts[i] = name
	}
	return strings.Join(parts, "")
}

func (d *Draft) hasBuiltin(name string, pos token.Pos) bool {
	return d.lookup(name, pos) == types.Universe.Lookup(name) && (name != "min" && name != "max" || d.since("go1.21"))
}

// duration spells a length in the largest unit that divides it.
func duration(length time.Duration) string {
	units := []struct {
		name   string
		length time.Duration
	}{{"Hour", time.Hour}, {"Minute", time.Minute}, {"Second", time.Second}, {"Millisecond", time.Millisecond}, {"Microsecond", time.Microsecond}}
	for _, unit := range units {
		if length == unit.length {
			return code("$time.%s", unit.name)
		} else if length%unit.length == 0 {
			return code("%d*$time.%s", length/unit.length, unit.name)
		}
	}
	return code("%d*$time.Nanosecond", length)
}

// rounded keeps the first two digits of a length.
func rounded(length time.Duration) time.Duration {
	unit := time.Duration(1)
	for length/unit >= 100 {
		unit *= 10
	}
	return length.Truncate(unit)
}

// typeName spells a type, provided that the file can name it.
func (d *Draft) typeName(t types.Type) string {
	if named := namedOf(t); named != nil && named.Pkg() != nil && named.Pkg() != d.editor.pass.Pkg && !named.Exported() {
		d.failed = true
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == d.editor.pass.Pkg {
			return ""
		}
		d.failed = d.failed || !isStandard(pkg.Path()) && !slices.Contains(d.editor.pass.Pkg.Imports(), pkg)
		return referenceTo(pkg)
	})
}

// zero spells the zero value of a type.
func (d *Draft) zero(t types.Type) string {
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return code("*$new(%s)", d.typeName(t))
	}
	switch under := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return d.typeName(t) + "{}"
	case *types.Basic:
		switch {
		case under.Info()&types.IsBoolean != 0:
			return "false"
		case under.Info()&types.IsString != 0:
			return `""`
		case under.Info()&types.IsNumeric != 0:
			return "0"
		}
	}
	return "nil"
}

// returning spells a return of err from the function around c, if it returns an error.
func (d *Draft) returning(c cursor, err string) (string, bool) {
	results := d.signature(function(c)).Results()
	if results.Len() == 0 || !isError(results.At(results.Len()-1).Type()) {
		return "", false
	}
	var values []string
	for i := range results.Len() - 1 {
		values = append(values, d.zero(results.At(i).Type()))
	}
	return "return " + strings.Join(append(values, err), ", "), true
}
