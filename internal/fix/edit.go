package fix

import (
	"bytes"
	"go/ast"
	"go/token"
	"strings"
)

// An edit replaces the text from pos to end.
type edit struct {
	pos, end token.Pos
	text     string
}

func (e edit) overlaps(other edit) bool { return e.pos < other.end && other.pos < e.end }

func (e edit) covers(n ast.Node) bool { return e.pos <= n.Pos() && n.End() <= e.end }

func (f *file) holds(pos token.Pos) bool { return f.syntax.FileStart <= pos && pos <= f.syntax.FileEnd }

// splice replaces the source from pos to end with text, as written by [code].
func (d *Draft) splice(pos, end token.Pos, text string) {
	if !d.file.holds(pos) {
		d.failed = true
		return
	}
	d.edits = append(d.edits, edit{pos, end, d.resolve(text, pos)})
}

func (d *Draft) insert(pos token.Pos, text string) { d.splice(pos, pos, text) }

func (d *Draft) replace(n ast.Node, text string) { d.splice(n.Pos(), n.End(), text) }

// wrap puts text around n, and so leaves n free for other fixes to edit.
func (d *Draft) wrap(n ast.Node, prefix, suffix string) {
	d.insert(n.Pos(), prefix)
	d.insert(n.End(), suffix)
}

// source returns the text from pos to end.
func (d *Draft) source(pos, end token.Pos) string {
	if !d.file.holds(pos) {
		d.failed = true
		return ""
	}
	return strings.ReplaceAll(string(d.file.src[d.file.tokens.Offset(pos):d.file.tokens.Offset(end)]), "\r\n", "\n")
}

func (d *Draft) text(n ast.Node) string { return d.source(n.Pos(), n.End()) }

// factor returns the text of x, in parentheses if * or << would split it.
func (d *Draft) factor(x ast.Expr) string {
	if b, ok := x.(*ast.BinaryExpr); ok && b.Op.Precedence() < token.MUL.Precedence() {
		return "(" + d.text(x) + ")"
	}
	return d.text(x)
}

func (d *Draft) line(pos token.Pos) int { return d.editor.pass.Fset.PositionFor(pos, false).Line }

// before inserts statements above stmt and the comment that introduces it.
func (d *Draft) before(stmt cursor, text string) {
	if !listed(stmt) {
		d.failed = true
		return
	}
	pos := stmt.Node().Pos()
	for _, group := range d.file.syntax.Comments {
		if d.line(group.End())+1 == d.line(pos) && d.startsLine(group.Pos()) {
			pos = group.Pos()
			break
		}
	}
	d.insert(pos, text+"\n")
}

// after inserts statements below the line that ends at pos, or with a comment after it.
func (d *Draft) after(pos token.Pos, text string) {
	if end, ok := d.lineEnd(pos); ok {
		d.insert(end, "\n"+text)
		return
	}
	d.insert(pos, "\n"+text+"\n")
}

// lineEnd returns the end of the line, if no more code follows pos on it.
func (d *Draft) lineEnd(pos token.Pos) (token.Pos, bool) {
	if !d.file.holds(pos) {
		return pos, false
	}
	rest, _, _ := bytes.Cut(d.file.src[d.file.tokens.Offset(pos):], []byte("\n"))
	rest = bytes.TrimSuffix(rest, []byte("\r"))
	trimmed := bytes.TrimSpace(rest)
	return pos + token.Pos(len(rest)), len(trimmed) == 0 || bytes.HasPrefix(trimmed, []byte("//"))
}

func (d *Draft) lineStart(pos token.Pos) token.Pos { return d.file.tokens.LineStart(d.line(pos)) }

func (d *Draft) nextLine(pos token.Pos) token.Pos { return d.file.tokens.LineStart(d.line(pos) + 1) }

func (d *Draft) startsLine(pos token.Pos) bool {
	return d.file.holds(pos) && strings.TrimSpace(d.source(d.lineStart(pos), pos)) == ""
}

// remove deletes n, with its lines if it has them to itself.
func (d *Draft) remove(n ast.Node) {
	end, last := d.lineEnd(n.End())
	if !last || !d.startsLine(n.Pos()) {
		d.replace(n, "")
		return
	}
	// The line break before it goes: other fixes may add lines at the end of this one.
	start := d.lineStart(n.Pos()) - 1
	if d.file.src[d.file.tokens.Offset(start)-1] == '\r' {
		start--
	}
	d.splice(start, end, "")
}

// extend adds an element to the end of a list of arguments or fields.
func extend[N ast.Node](d *Draft, list []N, closing token.Pos, text string) {
	switch {
	case len(list) == 0:
		d.insert(closing, text+",")
	case d.line(list[len(list)-1].End()) == d.line(closing):
		d.insert(list[len(list)-1].End(), ", "+text)
	default:
		d.insert(closing, text+",\n")
	}
}
