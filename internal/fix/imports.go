package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
)

// An imported package is one that new text refers to.
type imported struct {
	path, name string
	spec       string // the import to add; empty if the file has it
	edit       edit   // what adds it, once a fix is built
}

func isStandard(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

func pathOf(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// existing returns the name by which the file imports a package, if it can be used at pos.
func (d *Draft) existing(path string, pos token.Pos) (string, bool) {
	for _, spec := range d.file.syntax.Imports {
		if name := d.info.PkgNameOf(spec); name != nil && pathOf(spec) == path && d.lookup(name.Name(), pos) == name {
			// An earlier fix may have taken away the import.
			d.failed = d.failed || cut(d.file.edits, spec)
			return name.Name(), true
		}
	}
	return "", false
}

// importName returns the name of a package at pos, and has it imported if need be.
func (d *Draft) importName(importPath, name string, pos token.Pos) string {
	if name, ok := d.existing(importPath, pos); ok {
		d.imports = append(d.imports, imported{path: importPath, name: name})
		return name
	}
	prefix := "std"
	if dir := path.Dir(strings.TrimSuffix(importPath, "/v2")); dir != "." {
		prefix = strings.Map(identifierRune, path.Base(dir))
	}
	local := firstFree([]string{name, prefix + name}, func(choice string) bool {
		return d.lookup(choice, pos) == nil &&
			!slices.ContainsFunc(slices.Concat(d.imports, d.file.imports), func(i imported) bool { return i.name == choice && i.path != importPath })
	})
	spec := strconv.Quote(importPath)
	if local != name {
		spec = local + " " + spec
	}
	d.imports = append(d.imports, imported{path: importPath, name: local, spec: spec})
	return local
}

func identifierRune(r rune) rune {
	if r < 'a' || r > 'z' {
		return -1
	}
	return r
}

// importEdits returns the edits that add the draft's imports. All fixes add one
// import by the same edit, so that drivers merge them.
func (d *Draft) importEdits() (edits []edit) {
	for _, imp := range d.imports {
		i := slices.IndexFunc(d.file.imports, func(other imported) bool { return other.path == imp.path && other.name == imp.name })
		if i < 0 {
			if imp.spec != "" {
				imp.edit = d.importEdit(imp)
			}
			i, d.file.imports = len(d.file.imports), append(d.file.imports, imp)
		}
		if e := d.file.imports[i].edit; imp.spec != "" && !slices.Contains(edits, e) {
			edits = append(edits, e)
		}
	}
	// import "net/http" gets parentheses.
	if decl := d.importDecl(); edits != nil && decl != nil && !decl.Lparen.IsValid() {
		keyword := decl.Pos() + token.Pos(len("import"))
		below := d.nextLine(decl.End())
		edits = slices.Concat([]edit{{keyword, keyword, " (\n"}}, edits, []edit{{below, below, ")\n"}})
	}
	return edits
}

func (d *Draft) importDecl() *ast.GenDecl {
	if decl, ok := d.file.syntax.Decls[0].(*ast.GenDecl); ok && decl.Tok == token.IMPORT && len(decl.Specs) > 0 {
		return decl
	}
	return nil
}

// importEdit adds an import beside others of its kind, for gofmt to sort. It gets a
// position of its own if one is left, since golangci-lint merges only neighbours.
func (d *Draft) importEdit(imp imported) edit {
	decl := d.importDecl()
	if decl == nil {
		end, _ := d.lineEnd(d.file.syntax.Name.End())
		return edit{end, end, "\n\nimport " + imp.spec}
	}
	var choices []edit
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ImportSpec)
		if isStandard(pathOf(spec)) != isStandard(imp.path) || spec.Doc != nil || cut(d.file.edits, spec) {
			continue
		}
		choices = append(choices, edit{spec.Pos(), spec.Pos(), imp.spec + "\n"})
		if d.startsLine(spec.Pos()) {
			choices = append(choices, edit{d.lineStart(spec.Pos()), d.lineStart(spec.Pos()), imp.spec + "\n"})
		} else if end, ok := d.lineEnd(spec.End()); ok {
			choices = append(choices, edit{end, end, "\n" + imp.spec})
		}
	}
	switch first := decl.Specs[0].Pos(); {
	case choices != nil:
	case isStandard(imp.path) && decl.Lparen.IsValid():
		return edit{decl.Lparen + 1, decl.Lparen + 1, "\n" + imp.spec + "\n"}
	case isStandard(imp.path):
		return edit{first, first, imp.spec + "\n\n"}
	case decl.Rparen.IsValid():
		return edit{decl.Rparen, decl.Rparen, "\n" + imp.spec + "\n"}
	default:
		end, _ := d.lineEnd(decl.End())
		return edit{end, end, "\n\n" + imp.spec}
	}
	free := slices.IndexFunc(choices, func(e edit) bool {
		return !slices.ContainsFunc(d.file.imports, func(other imported) bool { return other.edit.pos == e.pos })
	})
	return choices[max(free, 0)]
}

// dropImport removes an import if the draft takes away its last use, which
// golangci-lint would not do. It fails if that depends on other fixes.
func (d *Draft) dropImport(name *types.PkgName) bool {
	uses := func(edits []edit) bool {
		return contains(d.file.syntax, func(id *ast.Ident) bool { return d.info.Uses[id] == name && !cut(edits, id) })
	}
	needs := func(i imported) bool { return i.name == name.Name() }
	if slices.ContainsFunc(d.imports, needs) || d.mentions(name.Name()) || uses(slices.Concat(d.edits, d.file.edits)) {
		return true
	}
	if uses(d.edits) || slices.ContainsFunc(d.file.imports, needs) {
		return false
	}
	for _, spec := range d.file.syntax.Imports {
		if d.info.PkgNameOf(spec) != name {
			continue
		}
		if _, last := d.lineEnd(spec.End()); !last || !d.startsLine(spec.Pos()) {
			return false
		}
		// Imports may be added after its indentation, so that stays.
		d.splice(spec.Pos(), d.nextLine(spec.End()), "")
	}
	return true
}
