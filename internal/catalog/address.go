package catalog

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// This file has the functions with which an address is put together.

// spells is the row of a pure function whose first result has a spelling.
func spells(spelling func(*call) *abs.Spelling) row {
	return computes(func(c *call) value { return c.Make.Spelt(c.Pure(), spelling(c)) })
}

func literal(text string) *abs.Spelling { return abs.Piece(trace.Literal, text) }

func spellingOf(v value) *abs.Spelling {
	if n, ok := abs.Literal(v).(int64); ok {
		return literal(strconv.FormatInt(n, 10))
	}
	return abs.SpellingOf(v)
}

func firstSpelling(c *call) *abs.Spelling { return spellingOf(c.Arg(0)) }

// settingSpelling returns the spelling of a variable or a flag.
func settingSpelling(kind trace.PieceKind, name value) *abs.Spelling {
	if text, known := abs.TextOf(name); known {
		return abs.Piece(kind, text)
	}
	return nil
}

// joined returns head, which is nil or one spelling, and the elements of the last argument, with slashes between.
func joined(c *call, head ...*abs.Spelling) *abs.Spelling {
	for _, element := range c.Elements(c.Last()) {
		if head != nil {
			head = append(head, literal("/"))
		}
		head = append(head, spellingOf(element))
	}
	return abs.Sequence(head...)
}

var (
	readsVariable = computes(func(c *call) value {
		read := c.Make.Spelt(c.Pure(), settingSpelling(trace.Variable, c.Arg(0)))
		if c.Out.At(1) == ir.Bool && c.ByThirdParty() {
			return abs.Results(abs.Result(read, 0), abs.Probably(false)) // a library's switch is off by default
		}
		return read
	})
	joinsHostPort = spells(func(c *call) *abs.Spelling {
		return abs.Sequence(spellingOf(c.Arg(0)), literal(":"), spellingOf(c.Arg(1)))
	})
	// A slash too many makes no other address.
	trimsSlash = spells(func(c *call) *abs.Spelling {
		if c.Arg(1) != abs.Text("/") {
			return nil
		}
		return firstSpelling(c)
	})
)

var stdPath = library{
	paths: []string{"path"}, plain: true,
	funcs: rows{"*": pure, "Join": spells(func(c *call) *abs.Spelling { return joined(c) })},
}

var urlRows = rows{
	"Parse ParseRequestURI": spells(firstSpelling),
	"JoinPath":              spells(func(c *call) *abs.Spelling { return joined(c, firstSpelling(c)) }),
	"URL.JoinPath":          spells(func(c *call) *abs.Spelling { return joined(c, urlSpelling(c, c.Arg(0))) }),
	"URL.String":            spells(func(c *call) *abs.Spelling { return urlSpelling(c, c.Arg(0)) }),
}

// urlSpelling returns the spelling of a *url.URL, which may have been parsed and then changed.
func urlSpelling(c *call, url value) *abs.Spelling {
	host, path := c.Get(url, "Host"), c.Get(url, "Path")
	parsed, start := abs.Owner(host, "Host"), spellingOf(host)
	if parsed != nil {
		if start = spellingOf(parsed); parsed == abs.Owner(path, "Path") {
			return start
		}
	}
	return abs.Sequence(start, abs.Piece(trace.NewPath, ""), spellingOf(path))
}

// verb matches one of package fmt's.
var verb = regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`)

func sprintf(c *call) value {
	operands := c.Elements(c.Last())
	result := c.Make.Format(append([]value{c.Arg(0)}, operands...)...)
	format, known := abs.TextOf(c.Arg(0))
	if !known || strings.ContainsAny(format, "[* ") {
		return result
	}
	var parts []*abs.Spelling
	for at := verb.FindStringIndex(format); at != nil; at = verb.FindStringIndex(format) {
		var part *abs.Spelling
		switch v := format[at[0]:at[1]]; {
		case v == "%%":
			part = literal("%")
		case len(operands) == 0:
		case v == "%s" || v == "%v" || v == "%d":
			part = operandSpelling(c, operands[0])
			fallthrough
		default:
			operands = operands[1:]
		}
		parts, format = append(parts, literal(format[:at[0]]), part), format[at[1]:]
	}
	return c.Make.Spelt(result, abs.Sequence(append(parts, literal(format))...))
}

// operandSpelling is spellingOf for what is printed. A type of a package may have a String method.
func operandSpelling(c *call, v value) *abs.Spelling {
	if typ := abs.TypeOf(v); typ == "net/url:URL" {
		return urlSpelling(c, v)
	} else if strings.Contains(typ, ":") && ir.PackageOf(typ) != "" {
		return nil
	}
	return spellingOf(v)
}
