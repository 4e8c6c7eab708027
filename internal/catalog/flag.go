package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// flags gives a setting its default.
var flags = library{
	paths: []string{"flag", "github.com/spf13/pflag"}, plain: true,
	funcs: rows{"*": builds(func(c *call) value {
		name, first := ir.BaseName(c.Name), 0
		if strings.Contains(c.Name, "FlagSet.") {
			first = 1
		}
		initial := c.Make.Setting(ir.Other)
		for _, class := range []ir.Class{ir.Duration, ir.Int, ir.Float} {
			if v := c.ArgOf(class); v != nil {
				initial = c.Make.Default(v, class)
				break
			}
		}
		if at := c.In.Index(ir.String); strings.HasPrefix(name, "String") && at >= 0 && c.In.At(len(c.In)-2) == ir.String {
			initial = c.Make.Spelt(initial, abs.Either(settingSpelling(trace.Flag, c.Arg(at)), spellingOf(c.Arg(len(c.In)-2))))
		}
		switch {
		case strings.Contains(name, "Var"):
			bindFlag(c, first, initial)
		case c.Out == "p" && c.In.Has(ir.String) && !strings.HasPrefix(name, "New"):
			return c.NewLike("", initial)
		}
		return nil
	})},
}

// bindFlag gives a flag's value to the variable or the flag.Value in an argument.
func bindFlag(c *call, arg int, initial value) {
	if c.Decode(c.Arg(arg), abs.Zero); c.In.At(arg) == ir.Pointer {
		c.Store(c.Arg(arg), initial)
	}
}
