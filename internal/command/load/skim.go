package load

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
)

// parseDeclarations parses what importers can see of a file. It overwrites src.
func parseDeclarations(fset *token.FileSet, name string, src []byte) (*ast.File, error) {
	file, err := parser.ParseFile(fset, name, skim(src), parser.AllErrors|parser.SkipObjectResolution)
	errs, ok := errors.AsType[scanner.ErrorList](err)
	if !ok {
		return file, err
	}
	// The standard library of Go 1.27 has generic methods, which the parser of
	// Go 1.26 refuses. They implement no interface, so only their callers miss them.
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		method, ok := decl.(*ast.FuncDecl)
		if !ok || method.Recv == nil {
			return false
		}
		before := len(errs)
		errs = slices.DeleteFunc(errs, func(e *scanner.Error) bool {
			return e.Pos == fset.Position(method.Name.End()) && e.Msg == "method must have no type parameters"
		})
		return len(errs) < before
	})
	return file, errs.Err()
}

// skim returns Go source without its comments, function bodies and the elements
// of its composite literals, none of which an importer can see. It is many times
// faster than parsing them. Lines keep their numbers. It overwrites src.
//
// Every pair of braces is emptied, except those of a struct or interface type and
// those of a [...]T literal, whose elements give its length. What cannot be
// skimmed, such as a brace that is never closed, is left for the parser to report.
func skim(src []byte) []byte {
	out := src[:0]
	openArrays := 0 // [...]T whose braces are still to come
	for i := 0; i < len(src); {
		end := i + 1
		switch src[i] {
		case '"', '\'', '`':
			end = literalEnd(src, i)
		case '/':
			if end = commentEnd(src, i); end > i+1 {
				out = appendLines(append(out, ' '), src[i+1:end])
				i = end
				continue
			}
		case ']':
			if hasWordSuffix(out, "...") {
				openArrays++
			}
		case '{':
			if hasWordSuffix(out, "struct") || hasWordSuffix(out, "interface") {
				break
			}
			if openArrays > 0 {
				openArrays--
				break
			}
			closing := closingBrace(src, i)
			if closing < 0 {
				return append(out, src[i:]...)
			}
			out = appendLines(append(out, '{'), src[i+1:closing])
			i = closing
			continue
		}
		if end == i+1 {
			out = append(out, src[i])
		} else {
			out = append(out, src[i:end]...)
		}
		i = end
	}
	return out
}

// appendLines appends the line breaks in text.
func appendLines(out, text []byte) []byte {
	for range bytes.Count(text, []byte{'\n'}) {
		out = append(out, '\n')
	}
	return out
}

// hasWordSuffix reports whether word is the last token of text.
func hasWordSuffix(text []byte, word string) bool {
	before, ok := bytes.CutSuffix(bytes.TrimRight(text, " \t\r\n"), []byte(word))
	if !ok || len(before) == 0 {
		return ok
	}
	return !inWord(before[len(before)-1])
}

// inWord reports whether a byte can be part of a name or a number.
func inWord(c byte) bool {
	return c == '_' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// closingBrace returns the index of the brace that closes the one at open, or -1.
func closingBrace(src []byte, open int) int {
	depth := 0
	for i := open; i < len(src); i++ {
		switch src[i] {
		case '"', '\'', '`':
			i = literalEnd(src, i) - 1
		case '/':
			i = commentEnd(src, i) - 1
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// literalEnd returns the end of the string or rune literal at start.
func literalEnd(src []byte, start int) int {
	quote := src[start]
	for i := start + 1; i < len(src); i++ {
		switch {
		case src[i] == quote:
			return i + 1
		case src[i] == '\\' && quote != '`':
			i++
		}
	}
	return len(src)
}

// commentEnd returns the end of the comment at start, or start+1 if the slash
// there begins no complete comment.
func commentEnd(src []byte, start int) int {
	switch rest := src[start:]; {
	case bytes.HasPrefix(rest, []byte("//")):
		if n := bytes.IndexByte(rest, '\n'); n >= 0 {
			return start + n
		}
		return len(src)
	case bytes.HasPrefix(rest, []byte("/*")):
		if n := bytes.Index(rest[2:], []byte("*/")); n >= 0 {
			return start + 2 + n + 2
		}
	}
	return start + 1
}
