package report

import (
	"bytes"
	"go/ast"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/command/load"
	"github.com/resilint/resilint/internal/trace"
)

// A program is what a report needs of a load.Program.
type program interface {
	Dir(path string) string
	Named(path string) bool
	Adopted(path string) bool
	Namespace(path string) string
	LibraryImports(path string) []string
}

// A locator turns the positions of one package into places and text.
type locator struct {
	prog    program
	unit    load.Unit
	imports map[string]string
	files   map[string]*File
	places  map[trace.Site]Place // thousands of paths pass the same sites
	given   map[*trace.Call]bool // see underGivenContexts
}

func newLocator(prog program, u load.Unit) *locator {
	imports := map[string]string{}
	for _, pkg := range u.Pass.Pkg.Imports() {
		imports[pkg.Path()] = pkg.Name()
	}
	return &locator{prog: prog, unit: u, imports: imports, files: map[string]*File{}, places: map[trace.Site]Place{}}
}

func (l *locator) hasFile(name string) bool {
	return slices.ContainsFunc(l.unit.Pass.Files, func(f *ast.File) bool {
		// What cgo makes of a file has its name only by a //line comment.
		return l.unit.Pass.Fset.File(f.Package).Name() == name || l.unit.Pass.Fset.Position(f.Package).Filename == name
	})
}

// lastNamed returns the place of the user's last call on p in a named package.
func (l *locator) lastNamed(p trace.Path) Place {
	for _, site := range slices.Backward(p) {
		if site.Own && l.prog.Named(site.Pkg) {
			return l.place(site)
		}
	}
	return Place{}
}

// place returns the zero Place for a site that is not valid.
func (l *locator) place(site trace.Site) Place {
	if place, ok := l.places[site]; ok || !site.IsValid() {
		return place
	}
	place := Place{filepath.Join(l.prog.Dir(site.Pkg), site.File), site.Line, site.Col}
	if !site.Own && !l.prog.Named(site.Pkg) {
		place.File = site.Pkg + "/" + site.File // the module cache is another folder on every machine
	}
	if pos := site.Pos(l.unit.Pass.Pkg.Path()); pos.IsValid() {
		// A //line comment may name a file in another directory.
		at := l.unit.Pass.Fset.Position(pos)
		place = Place{at.Filename, at.Line, at.Column}
	}
	place.Col = max(place.Col, 1) // a //line comment may give none
	l.places[site] = place
	return place
}

// line returns the source line at place, without its line end, if that is in this package.
func (l *locator) line(place Place) string {
	// A //line comment can name any file, whose text must not end up in a log.
	if filepath.Ext(place.File) != ".go" || filepath.Dir(place.File) != l.prog.Dir(l.unit.Pass.Pkg.Path()) {
		return ""
	}
	content, _ := l.unit.Pass.ReadFile(place.File) // nor need that file exist
	n := 0
	for line := range bytes.Lines(content) {
		if n++; n == place.Line {
			return strings.TrimRight(string(line), "\r\n")
		}
	}
	return ""
}

// fix returns the fix as offsets, or nil if its file is not the user's to edit:
// one outside the main modules, or a link, which could lead anywhere.
func (l *locator) fix(suggested *analysis.SuggestedFix) *Fix {
	if suggested == nil || len(suggested.TextEdits) == 0 || !l.unit.Main {
		return nil
	}
	pass := l.unit.Pass
	file := pass.Fset.File(suggested.TextEdits[0].Pos)
	if filepath.Dir(file.Name()) != l.prog.Dir(pass.Pkg.Path()) {
		return nil
	}
	if info, err := os.Lstat(file.Name()); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	content, err := pass.ReadFile(file.Name())
	if err != nil {
		return nil
	}
	if l.files[file.Name()] == nil {
		l.files[file.Name()] = &File{Name: file.Name(), Content: content, Imports: l.imports}
	}
	fix := &Fix{Message: suggested.Message, File: l.files[file.Name()]}
	for _, edit := range suggested.TextEdits {
		fix.Edits = append(fix.Edits, Edit{file.Offset(edit.Pos), file.Offset(max(edit.Pos, edit.End)), string(edit.NewText)})
	}
	return fix
}
