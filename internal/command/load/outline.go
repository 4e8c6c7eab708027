package load

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/printer"
	"go/token"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
)

// Outline returns source that declares what importers can see of some files, and no more. It is
// for a driver that has every package type-checked in full. It returns nil if the files do not
// parse, or do not show which import a name comes from.
func Outline(names []string) (sources [][]byte) {
	fset, files := token.NewFileSet(), make([]*ast.File, len(names))
	for i, name := range names {
		src, err := os.ReadFile(name)
		if err == nil {
			files[i], err = parseDeclarations(fset, name, src)
		}
		if err != nil {
			return nil
		}
	}
	prune(files, usualName)
	for i, file := range files {
		if i > 0 && len(file.Decls) == 0 {
			continue
		} else if !complete(file, files) {
			return nil
		}
		out := bytes.NewBuffer(fmt.Appendf(nil, "//line %s:1\n", names[i]))
		if (&printer.Config{Mode: printer.RawFormat}).Fprint(out, fset, file) != nil {
			return nil
		}
		sources = append(sources, out.Bytes())
	}
	return sources
}

// usualPath has the name of most packages as its group, as in go-redis/v9 and yaml.v3.
var usualPath = regexp.MustCompile(`(?:^|/)(?:go-)?(\w+)[^/]*?(?:/v\d+)?$`)

func usualName(importPath string) string {
	if match := usualPath.FindStringSubmatch(importPath); match != nil {
		return match[1]
	}
	return path.Base(importPath)
}

// complete gives the functions of a pruned file bodies that fit any signature, and its imports
// their names. It reports whether each qualifier is then the name of one thing.
func complete(file *ast.File, all []*ast.File) (ok bool) {
	imported := map[string]bool{}
	for _, spec := range file.Imports {
		if importPath, _ := strconv.Unquote(spec.Path.Value); spec.Name == nil { // the parser has checked it
			spec.Name = &ast.Ident{Name: usualName(importPath), NamePos: spec.Pos()}
		}
		if imported[spec.Name.Name] || spec.Name.Name == "." {
			return false
		}
		imported[spec.Name.Name] = true
	}
	ok = true
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.BlockStmt:
			*n = ast.BlockStmt{List: []ast.Stmt{&ast.ForStmt{Body: new(ast.BlockStmt)}}}
			return false
		case *ast.SelectorExpr:
			if x, qualified := n.X.(*ast.Ident); qualified && !imported[x.Name] {
				ok = ok && slices.ContainsFunc(all, func(f *ast.File) bool { return declares(f, x.Name) })
			}
		}
		return ok
	})
	return ok
}

// declares reports whether a file declares a constant, a variable or a type called name.
func declares(file *ast.File, name string) bool {
	for _, decl := range file.Decls {
		group, _ := decl.(*ast.GenDecl)
		for i := 0; group != nil && i < len(group.Specs); i++ {
			switch spec := group.Specs[i].(type) {
			case *ast.TypeSpec:
				if spec.Name.Name == name {
					return true
				}
			case *ast.ValueSpec:
				if slices.ContainsFunc(spec.Names, func(id *ast.Ident) bool { return id.Name == name }) {
					return true
				}
			}
		}
	}
	return false
}
