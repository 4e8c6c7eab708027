package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
)

// lookup returns what name means at pos.
func (d *Draft) lookup(name string, pos token.Pos) types.Object {
	scope := d.editor.pass.Pkg.Scope().Innermost(pos)
	if scope == nil {
		return nil
	}
	_, obj := scope.LookupParent(name, pos)
	return obj
}

func (d *Draft) visible(v *types.Var, pos token.Pos) bool {
	return v != nil && d.lookup(v.Name(), pos) == v
}

// movable reports whether x would mean the same at pos.
func (d *Draft) movable(x ast.Node, pos token.Pos) bool {
	return !contains(x, func(id *ast.Ident) bool {
		obj := d.info.Uses[id]
		if obj == nil || obj.Parent() == nil || obj.Pkg() != d.editor.pass.Pkg || within(obj.Pos(), x) {
			return false
		}
		return d.lookup(id.Name, pos) != obj
	})
}

// A declared name is one that a fix has taken in a declaration, or in the package
// if that is nil.
type declared struct {
	in   ast.Node
	name string
}

// declare returns a name for a new variable at c: the first of the choices that
// is free, or else the last with a number.
func (d *Draft) declare(c cursor, choices ...string) string {
	decl := declaration(c)
	// A goto must not jump over a declaration.
	if contains(decl, func(b *ast.BranchStmt) bool {
		return b.Tok == token.GOTO && b.Pos() < c.Node().Pos() && d.info.Uses[b.Label].Pos() > c.Node().Pos()
	}) {
		d.failed = true
	}
	name := firstFree(choices, func(name string) bool {
		return !slices.Contains(d.names, declared{decl, name}) && !slices.Contains(d.file.names, declared{decl, name}) &&
			!contains(decl, func(id *ast.Ident) bool { return id.Name == name })
	})
	d.names = append(d.names, declared{decl, name})
	return name
}

// global returns a name for a new package variable. The fixes of a file share it.
func (d *Draft) global(choice string) string {
	name := firstFree([]string{choice}, func(name string) bool {
		for _, f := range d.editor.files {
			if f != d.file && slices.Contains(f.names, declared{name: name}) {
				return false
			}
		}
		return d.editor.pass.Pkg.Scope().Lookup(name) == nil && !contains(d.file.syntax, func(id *ast.Ident) bool { return id.Name == name })
	})
	d.names = append(d.names, declared{name: name})
	return name
}

func firstFree(choices []string, free func(string) bool) string {
	if i := slices.IndexFunc(choices, free); i >= 0 {
		return choices[i]
	}
	for n := 2; ; n++ {
		if name := choices[len(choices)-1] + strconv.Itoa(n); free(name) {
			return name
		}
	}
}
