package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// An application of fx is a container of dig. So is each of its options, until New gathers them.

const (
	fxPath         = "go.uber.org/fx"
	invokesField   = "<invokes>"
	lifecycleField = "<lifecycle>"
	hooksField     = "<hooks>"
	fxTimeout      = 15 * time.Second
)

var fx = library{
	paths: []string{fxPath},
	funcs: rows{
		"*":                                plain,
		"Provide Supply":                   fxLists(providersField, fxProvider),
		"Decorate Replace":                 fxLists(providersField, obscuring),
		"Invoke":                           fxLists(invokesField, fxProvider),
		"Populate":                         fxLists(invokesField, fxDestination),
		"Options Module":                   builds(fxGather),
		"StartTimeout StopTimeout":         builds(func(c *call) value { return c.NewWith(fxPath+":Option", fields{ir.BaseName(c.Name): c.Arg(0)}) }),
		"Annotate":                         builds(func(c *call) value { return annotated(c, c.Arg(0), c.Arg(1)) }),
		"As":                               annotates(asField),
		"ResultTags":                       annotates(resultTagsField),
		"ParamTags":                        annotates(paramTagsField),
		"New":                              launches(fxNew),
		"App.Start":                        launches(func(c *call) value { return fxRunHooks(c, "OnStart", c.Arg(1)) }),
		"App.Stop":                         launches(func(c *call) value { return fxRunHooks(c, "OnStop", c.Arg(1)) }),
		"App.StartTimeout App.StopTimeout": does(func(c *call) value { return fxLimit(c, ir.BaseName(c.Name)) }),
		"App.Run": launches(func(c *call) value {
			fxRunHooks(c, "OnStart", c.Contexts.WithLimit(c.Contexts.Background(), trace.LimitLibrary, fxLimit(c, "StartTimeout")))
			return fxRunHooks(c, "OnStop", c.Contexts.WithLimit(c.Contexts.Background(), trace.LimitLibrary, fxLimit(c, "StopTimeout")))
		}),
		"Lifecycle.Append": builds(func(c *call) value {
			c.Add(c.Arg(0), hooksField, c.Arg(1))
			return nil
		}),
	},
}

// fxLists is an option with a provider for each of its arguments.
func fxLists(field string, provider func(*call, value) value) row {
	return builds(func(c *call) value {
		option := c.New(fxPath + ":Option")
		for _, target := range c.Elements(c.Arg(0)) {
			c.Add(option, field, provider(c, target))
		}
		return option
	})
}

func fxProvider(c *call, target value) value {
	if abs.TypeOf(target) != fxPath+":Annotated" {
		return providerOf(c, target)
	}
	key, name := "name", c.Get(target, "Name")
	if group := c.Get(target, "Group"); abs.IsSet(group) {
		key, name = "group", group
	}
	return annotated(c, c.Get(target, "Target"), c.Make.Slice(tagged(c, key, name)))
}

// fxDestination stands for the function that fills in a variable. What it puts there is not followed.
func fxDestination(c *call, pointer value) value {
	c.Decode(pointer, c.Make.Setting(ir.Other))
	return providerOf(c, abs.Zero)
}

// fxGather returns one option for those in the last argument.
func fxGather(c *call) value {
	all := c.New(fxPath + ":Option")
	for _, listed := range c.Elements(c.Last()) {
		for _, option := range abs.Alternatives(listed) {
			for _, field := range []string{providersField, invokesField} {
				for _, provider := range c.List(option, field) {
					c.Add(all, field, c.Clone(provider)) // several applications may share a module
				}
			}
			for _, field := range []string{"StartTimeout", "StopTimeout"} {
				if limit := c.Get(option, field); c.Seen(option) && abs.IsSet(limit) {
					c.Set(all, field, limit)
				}
			}
		}
	}
	return all
}

func fxNew(c *call) value {
	app, lifecycle := fxGather(c), c.New(fxPath+":Lifecycle")
	c.Set(app, lifecycleField, lifecycle)
	c.Add(app, providersField, providerOf(c, abs.Box(fxPath+":Lifecycle", lifecycle)))
	injector := newInjector(c, app)
	for _, function := range c.List(app, invokesField) {
		injector.call(function)
	}
	return app
}

func fxLimit(c *call, option string) value {
	return abs.Or(c.Get(c.Arg(0), option), abs.Duration(fxTimeout))
}

func fxRunHooks(c *call, event string, ctx value) value {
	for _, hook := range c.List(c.Get(c.Arg(0), lifecycleField), hooksField) {
		c.Later(c.Get(hook, event), ctx)
	}
	return nil
}
