package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A cache in memory keeps what is put in it as it is. That matters for the clients of a
// service with many tenants or hosts. Keys are not told apart.

const cacheStores = "*.Add *.ContainsOrAdd *.LoadOrStore *.PeekOrAdd *.Replace *.Set *.SetDefault *.Store *.Swap"

var hashicorpLRU = library{
	paths: []string{"github.com/hashicorp/golang-lru/..."}, plain: true,
	funcs: rows{
		"*": plain, "New New2Q New2QParams NewARC NewLRU NewWithEvict": builds(newCache),
		"*.Get *.Peek": builds(cacheGet), cacheStores: builds(cachePut),
	},
}

var goCache = library{
	paths: []string{"github.com/patrickmn/go-cache"}, plain: true,
	funcs: rows{
		"*": plain,
		// The methods are those of an embedded type.
		"New":                       builds(func(c *call) value { return c.NewWith("", fields{"cache": newCache(c)}) }),
		"*.Get *.GetWithExpiration": builds(cacheGet), cacheStores: builds(cachePut),
	},
}

func newCache(c *call) value { return c.New("") }

func cachePut(c *call) value {
	c.Net.Publish(c.Arg(2))
	held, added := c.Get(c.Arg(0), heldField), c.Arg(2)
	if wired(added) == nil {
		added = c.Make.Unknown(c.In.At(2))
	}
	// The unknown that stands for data is not renewed with each entry.
	if !abs.IsUnknown(added) || !slices.ContainsFunc(abs.Alternatives(held), abs.IsUnknown) {
		c.Set(c.Arg(0), heldField, c.Make.OneOf([]value{held, added}))
	}
	return nil
}

var storingMethods = strings.Fields(strings.ReplaceAll(cacheStores, "*.", ""))

func cacheGet(c *call) value {
	if held := wired(c.Get(c.Arg(0), heldField)); held != nil {
		return held
	}
	return c.Cached(storingMethods...)
}

// cacheGetOrPut takes what it is given for what calls out of sight have put there.
func cacheGetOrPut(c *call) value {
	cachePut(c)
	return cmp.Or(wired(c.Get(c.Arg(0), heldField)), wired(c.Arg(2)))
}

func cacheVisit(c *call) value {
	held := cmp.Or(wired(c.Get(c.Arg(0), heldField)), c.Make.Unknown(ir.Interface))
	c.If(c.Make.Unknown(ir.Bool), func() value { return c.Apply(c.Arg(1), "II:b", c.Make.Unknown(ir.Interface), held) }, always(abs.False))
	return nil
}
