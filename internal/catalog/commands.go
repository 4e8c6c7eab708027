package catalog

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

// The libraries for command lines run each command of a tree, under the context that its
// root is given and with what the hooks on the way pass on and set up. A command that is not found in the
// tree is still run as any callback is, with the context of whoever runs it.

const (
	cobraType        = "github.com/spf13/cobra:Command"
	subcommandsField = "<subcommands>"
)

var cobra = library{
	paths: []string{ir.PackageOf(cobraType)},
	funcs: rows{
		"*": plain,
		"Command.AddCommand": builds(func(c *call) value {
			c.Add(c.Arg(0), subcommandsField, c.Elements(c.Arg(1))...)
			return nil
		}),
		"Command.SetContext": sets(effects.ContextField),
		"Command.Context": does(func(c *call) value {
			if ctx := c.Get(c.Arg(0), effects.ContextField); abs.IsSet(ctx) && !abs.IsUnknown(ctx) {
				return ctx
			} else if abs.MarksOf(ctx)&abs.Callers != 0 {
				return c.Make.Callers(ir.Context)
			}
			return c.Make.Unknown(ir.Context)
		}),
		"Command.Execute Command.ExecuteC Command.ExecuteContext Command.ExecuteContextC": launches(func(c *call) value {
			ctx := c.ArgOf(ir.Context)
			if ctx == nil {
				ctx = abs.Or(c.Get(c.Arg(0), effects.ContextField), c.Contexts.Background())
			}
			walkCommands(c, c.Arg(0), ctx, subcommandsField, runCobraCommand)
			return nil
		}),
	},
}

// A commandRunner runs the last command of a chain that starts at the root. It returns the context of its subcommands.
type commandRunner func(c *call, chain []value, ctx value) value

func walkCommands(c *call, root, ctx value, children string, run commandRunner) {
	var walk func(chain []value, command, ctx value)
	walk = func(chain []value, command, ctx value) {
		for _, command := range abs.Alternatives(command) {
			if _, made := command.(*abs.Cell); !made || slices.Contains(chain, command) || len(chain) >= caps.Chain {
				continue
			}
			chain := append(slices.Clip(chain), command)
			c.SettingUp(func() {
				inner := run(c, chain, ctx)
				for _, child := range slices.Concat(c.List(command, children), c.List(command, "Subcommands")) {
					walk(chain, child, inner)
				}
			})
		}
	}
	if c.Surveying() {
		walk(nil, root, ctx)
	}
}

// hookOf returns the first of some fields of a command that is set, or Zero.
func hookOf(c *call, command value, names ...string) value {
	for _, name := range names {
		if hook := c.Get(command, name); abs.IsSet(hook) {
			return hook
		}
	}
	return abs.Zero
}

// afterHook runs a hook that can set things up or replace a context, and returns the one that goes on.
// apply calls the hook and reads that context.
func afterHook(c *call, hook, ctx value, apply func() value, args ...value) (after value) {
	switch {
	case !abs.IsSet(hook):
		return ctx
	case !abs.IsFunc(hook):
		return c.Contexts.Obscure(ctx)
	}
	c.Later(hook, args...)
	c.Quietly(func() { after = apply() })
	return abs.Or(after, ctx)
}

// A command's hooks set nothing up for its subcommands.
func runCobraCommand(c *call, chain []value, inherited value) value {
	if action := hookOf(c, chain[len(chain)-1], "RunE", "Run"); abs.IsSet(action) {
		c.SettingUp(func() { runCobraAction(c, chain, action, inherited) })
	}
	return inherited
}

// Only the nearest persistent hook runs, and it gets the command that was asked for.
func runCobraAction(c *call, chain []value, action, inherited value) {
	command, arguments := chain[len(chain)-1], c.Make.Input(ir.Slice)
	nearest := func(names ...string) value {
		for _, parent := range slices.Backward(chain) {
			if hook := hookOf(c, parent, names...); abs.IsSet(hook) {
				return hook
			}
		}
		return abs.Zero
	}
	ctx := abs.Or(c.Get(command, effects.ContextField), inherited)
	for _, hook := range []value{nearest("PersistentPreRunE", "PersistentPreRun"), hookOf(c, command, "PreRunE", "PreRun")} {
		given := withContext(c, command, ctx)
		ctx = afterHook(c, hook, ctx, func() value {
			c.Apply(hook, "pl:", given, arguments)
			return c.Get(given, effects.ContextField)
		}, given, arguments)
	}
	for _, hook := range []value{action, hookOf(c, command, "PostRunE", "PostRun"), nearest("PersistentPostRunE", "PersistentPostRun")} {
		c.Later(hook, withContext(c, command, ctx), arguments)
	}
}

var urfaveV2 = library{
	paths: []string{"github.com/urfave/cli/v2"}, plain: true,
	funcs: rows{"NewApp": builds(func(c *call) value { return c.New("") }), "App.Run App.RunContext App.RunAndExitOnError": launches(func(c *call) value {
		ctx := c.ArgOf(ir.Context)
		if ctx == nil {
			ctx = c.Contexts.Background()
		}
		walkCommands(c, c.Arg(0), ctx, "Commands", runUrfaveV2Command)
		return nil
	})},
}

func runUrfaveV2Command(c *call, chain []value, ctx value) value {
	command := chain[len(chain)-1]
	holding := func(ctx value) value {
		holder := c.NewLike("", c.Make.Setting(ir.Struct))
		c.Set(holder, "Context", ctx)
		return holder
	}
	before, given := c.Get(command, "Before"), holding(ctx)
	ctx = afterHook(c, before, ctx, func() value {
		c.Apply(before, "p:e", given)
		return c.Get(given, "Context")
	}, given)
	for _, name := range []string{"Action", "After"} {
		c.Later(c.Get(command, name), holding(ctx))
	}
	return ctx
}

var urfaveV3 = library{
	paths: []string{"github.com/urfave/cli/v3"}, plain: true,
	funcs: rows{"Command.Run": launches(func(c *call) value {
		walkCommands(c, c.Arg(0), c.Arg(1), "Commands", runUrfaveV3Command)
		return nil
	})},
}

func runUrfaveV3Command(c *call, chain []value, inherited value) value {
	command, parsed := chain[len(chain)-1], c.Make.Setting(ir.Pointer)
	before := c.Get(command, "Before")
	ctx := afterHook(c, before, inherited, func() value {
		return abs.Result(c.Apply(before, "cp:ce", inherited, parsed), 0)
	}, inherited, parsed)
	for _, name := range []string{"Action", "After"} {
		c.Later(c.Get(command, name), ctx, parsed)
	}
	return ctx
}
