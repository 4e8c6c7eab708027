package catalog

import (
	"strconv"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A clause keeps its name and its default in the embedded struct whose methods give it a type.
// Actions are run as callbacks.
const (
	kingpinParser       = "parserMixin"
	kingpinNameField    = "<name>"
	kingpinDefaultField = "<default>"
)

var kingpin = library{
	paths: []string{"github.com/alecthomas/kingpin/v2", "gopkg.in/alecthomas/kingpin.v2"}, plain: true,
	funcs: rows{
		"*": plain,
		"Flag *.Flag Arg *.Arg": builds(func(c *call) value {
			clause := c.New("")
			setPath(c, clause, []string{kingpinParser, kingpinNameField}, c.ArgOf(ir.String))
			return clause
		}),
		"FlagClause.Default ArgClause.Default":                                                       builds(func(c *call) value { return kingpinDefault(c, c.Make.OneOf(c.Elements(c.Arg(1)))) }),
		"FlagClause.Required ArgClause.Required":                                                     builds(func(c *call) value { return kingpinDefault(c, c.Make.Setting(ir.String)) }),
		"FlagClause.Envar FlagClause.Short FlagClause.PlaceHolder FlagClause.Hidden ArgClause.Envar": builds(passes(0)),
		kingpinParser + ".*": builds(kingpinValue),
		"FlagClause.Bool":    builds(kingpinValue),
	},
}

func kingpinDefault(c *call, text value) value {
	if text != nil {
		setPath(c, c.Arg(0), []string{kingpinParser, kingpinDefaultField}, text)
	}
	return c.Arg(0)
}

// kingpinValue returns a pointer to a flag's value, or stores that in a variable.
func kingpinValue(c *call) value {
	given := c.Get(c.Arg(0), kingpinDefaultField)
	text, _ := abs.TextOf(given)
	initial := c.Make.Setting(ir.Other)
	switch strings.TrimSuffix(ir.BaseName(c.Name), "Var") {
	case "Duration":
		if d, err := time.ParseDuration(text); err == nil || given == abs.Zero {
			initial = c.Make.Default(abs.Duration(d), ir.Duration)
		}
	case "Int":
		if n, err := strconv.Atoi(text); err == nil {
			initial = c.Make.Default(abs.Int(n), ir.Int)
		}
	case "String":
		initial = c.Make.Spelt(initial, abs.Either(settingSpelling(trace.Flag, c.Get(c.Arg(0), kingpinNameField)), spellingOf(given)))
	}
	if c.Out != "" {
		return c.NewLike("", initial)
	}
	bindFlag(c, 1, initial)
	return nil
}
