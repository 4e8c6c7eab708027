package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

// This file has the shapes of row that many libraries share.

// passes returns argument i unchanged.
func passes(i int) effects.Model {
	return func(c *call) value { return c.Arg(i) }
}

// gets returns a field of the receiver.
func gets(names ...string) effects.Model {
	return func(c *call) value { return c.Get(c.Arg(0), names...) }
}

// sets stores the arguments in fields of the receiver.
func sets(names ...string) row {
	return builds(func(c *call) value {
		for i, field := range names {
			c.Set(c.Arg(0), field, c.Arg(i+1))
		}
		return nil
	})
}

// option returns a functional option that stores the arguments in fields.
func option(names ...string) row {
	return optionFunc(func(c *call, target value, args []value) {
		for i, field := range names {
			c.Set(target, field, args[i])
		}
	})
}

// optionFunc returns a functional option that calls apply with its arguments.
func optionFunc(apply func(c *call, target value, args []value)) row {
	return builds(func(maker *call) value {
		return maker.Func(func(c *call) value {
			apply(c, c.Arg(0), maker.Args)
			return nil
		})
	})
}

// ignoredOption returns a functional option that changes nothing that matters.
var ignoredOption = option()

// applyOptions applies a slice of functional options to target. It reports
// whether all of them could be seen.
func applyOptions(c *call, target, options value) (seen bool) {
	seen = true
	for _, option := range c.Elements(options) {
		if abs.IsFunc(option) {
			c.Apply(option, "p:", target)
		} else {
			seen = false
		}
	}
	return seen
}

// fields are the initial fields of an object.
type fields = map[string]value

// contextOf returns the call's context argument, or what stands for none.
func contextOf(c *call) value {
	if ctx := c.ArgOf(ir.Context); ctx != nil {
		return ctx
	}
	return c.Contexts.None()
}

// dataArgs returns the arguments after the receiver that say what is sent.
func dataArgs(c *call) (args []value) {
	for i, arg := range c.Args {
		if class := c.In.At(i); class == ir.Function {
			args = append(args, capturedData(arg)...)
		} else if i > 0 && class != ir.Context {
			args = append(args, arg)
		}
	}
	return args
}

// capturedData returns the variables that say what a function, such as the body of a
// transaction, works on. A count of attempts or the last error does not.
func capturedData(function value) (variables []value) {
	if closure := abs.FuncOf(function); closure != nil {
		for _, v := range closure.Bindings {
			if c, ok := v.(*abs.Cell); ok && (c.Class == ir.String || c.Class == ir.Struct) {
				variables = append(variables, c)
			}
		}
	}
	return variables
}

// lastResult returns the error among the results of a function with n of them.
func lastResult(results value, n int) value { return abs.Result(results, n-1) }

// always returns a function for Call.If that gives v.
func always(v value) func() value { return func() value { return v } }

var exits = acts(func(c *call) value {
	c.Exit()
	return nil
})

// passesThrough is a function that adds nothing that matters to the context,
// request or handler that it is given, or that returns such middleware.
func passesThrough(c *call) value {
	switch class := c.Out.At(0); class {
	case ir.Context, ir.Request, ir.Handler:
		return c.ArgOf(class)
	case ir.Function:
		return c.Func(func(c *call) value {
			if c.In == ir.Classes(ir.Function) && c.Out == c.In {
				return c.Arg(0) // a framework's handler
			}
			return passesThrough(c)
		})
	}
	return nil
}
