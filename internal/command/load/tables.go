package load

import (
	"bytes"

	"github.com/resilint/resilint/internal/summary"
)

// blankTables overwrites with spaces the elements of the large literals in another party's variables,
// if they name only their own types and fields. They have no summary, and reading them can be most of the work.
func blankTables(src []byte) {
	// An import with a dot may be used by nothing else.
	if len(src) <= summary.TableSource || bytes.Contains(src, []byte(`. "`)) {
		return
	}
	var (
		inVar bool
		open  []int // the braces
		named int   // where the last name of anything else is
	)
	for i := 0; i < len(src); i++ {
		switch c := src[i]; {
		case c == '"' || c == '\'' || c == '`':
			i = literalEnd(src, i) - 1
		case c == '/':
			i = commentEnd(src, i) - 1
		case c == '{' && !inVar:
			i = max(i, closingBrace(src, i))
		case c == '{':
			open = append(open, i)
		case c == '}' && len(open) > 0:
			start := open[len(open)-1]
			if open = open[:len(open)-1]; named < start && i-start > summary.TableSource && !isCounted(src[:start]) {
				blank(src[start+1 : i])
			}
		case inWord(c):
			start := i
			for i+1 < len(src) && inWord(src[i+1]) {
				i++
			}
			if len(open) == 0 && (start == 0 || src[start-1] == '\n') {
				inVar = string(src[start:i+1]) == "var"
			}
			if rest := src[i+1:]; c > '9' && !bytes.HasPrefix(rest, []byte("{")) && !bytes.HasPrefix(rest, []byte(":")) {
				named = i
			}
		}
	}
}

// isCounted reports whether the line that text ends with has a [...], whose elements give its length.
func isCounted(text []byte) bool {
	return bytes.Contains(text[bytes.LastIndexByte(text, '\n')+1:], []byte("..."))
}

func blank(text []byte) {
	for i, c := range text {
		if c != '\n' {
			text[i] = ' '
		}
	}
}
