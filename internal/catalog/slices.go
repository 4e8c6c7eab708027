package catalog

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

var stdSlices = library{
	paths: []string{"slices"}, plain: true,
	funcs: rows{
		"*":               pure,
		"Clone Clip Grow": computes(passes(0)),
		"Concat": computes(func(c *call) value {
			var all []value
			for _, part := range c.Elements(c.Arg(0)) {
				all = append(all, c.Elements(part)...)
			}
			return c.Make.Slice(all...)
		}),
		"Contains": computes(func(c *call) value {
			found := abs.False
			for _, element := range c.Elements(c.Arg(0)) {
				found = abs.Any(found, abs.Equal(element, c.Arg(1)))
			}
			return found
		}),
		"ContainsFunc": computes(func(c *call) value {
			found := abs.False
			for _, element := range c.Elements(c.Arg(0)) {
				found = abs.Any(found, c.Apply(c.Arg(1), "?:b", element))
			}
			return found
		}),
		"Chunk": computes(func(c *call) value { return c.Make.Batches(c.Arg(0)) }),
		"Values All Backward": computes(func(c *call) value {
			if abs.IsUnknown(c.Arg(0)) || ir.BaseName(c.Name) != "Backward" && !holdsWiring(c, c.Elements(c.Arg(0))) {
				return c.Computed(ir.Function, c.Args...)
			}
			var items [][]value
			for i, element := range c.Elements(c.Arg(0)) {
				items = append(items, []value{abs.Int(i), element})
			}
			if ir.BaseName(c.Name) == "Backward" {
				slices.Reverse(items)
			}
			return sequence(c, items)
		}),
		"Delete DeleteFunc Compact CompactFunc": computes(func(c *call) value { return someOf(c, c.Elements(c.Arg(0))) }),
		"Insert":                                computes(func(c *call) value { return someOf(c, slices.Concat(c.Elements(c.Arg(0)), c.Elements(c.Last()))) }),
	},
}

var stdMaps = library{
	paths: []string{"maps"}, plain: true,
	funcs: rows{
		"*":     pure,
		"Clone": computes(passes(0)),
		"Values All": computes(func(c *call) value {
			keys, values, complete := c.Entries(c.Arg(0))
			if !complete || !holdsWiring(c, values) {
				return c.Computed(ir.Function, c.Args...)
			}
			var items [][]value
			for i, key := range keys {
				items = append(items, []value{abs.Text(key), values[i]})
			}
			return sequence(c, items)
		}),
		"Copy": computes(func(c *call) value {
			keys, values, _ := c.Entries(c.Arg(1))
			for i, key := range keys {
				c.Set(c.Arg(0), abs.EntryField(abs.Text(key)), values[i])
			}
			return nil
		}),
	},
}

// holdsWiring reports whether some of the elements are functions or objects, which are worth following one by one.
func holdsWiring(c *call, elements []value) bool {
	return slices.ContainsFunc(elements, func(v value) bool { return abs.IsFunc(v) || c.IsUsers(v) })
}

// someOf returns a list that may have any of the elements.
func someOf(c *call, elements []value) value {
	if list, ok := c.Make.Slice(elements...).(*abs.Slice); ok && holdsWiring(c, elements) {
		return list.Marked(abs.Guess)
	}
	return c.Computed(ir.Slice, c.Args...)
}

// sequence returns an iterator over pairs of a key and a value. That of Values leaves out the key.
func sequence(maker *call, pairs [][]value) value {
	return maker.Func(func(c *call) value {
		for _, item := range pairs {
			sig := "??:b"
			if ir.BaseName(maker.Name) == "Values" {
				sig, item = "?:b", item[1:]
			}
			if more, known := abs.Known(c.Apply(c.Arg(0), sig, item...)); known && !more {
				break
			}
		}
		return nil
	})
}

var stdCmp = library{
	paths: []string{"cmp"}, plain: true,
	funcs: rows{
		"*": pure,
		"Or": computes(func(c *call) value {
			values := slices.DeleteFunc(slices.Clone(c.Elements(c.Arg(0))), func(v value) bool { return !abs.IsSet(v) })
			if len(values) > 1 && abs.IsClass(values[0], ir.String) {
				return c.Make.Spelt(values[0], abs.SpellingOf(c.Make.OneOf(values))) // it may be empty
			} else if len(values) > 0 {
				return values[0]
			}
			return abs.Zero
		}),
	},
}
