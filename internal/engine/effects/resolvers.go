package effects

import (
	"go/token"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A Resolver is a method of the user's that answers a part of a request.
type Resolver struct {
	// Streams reports that it returns a channel.
	Streams bool
	// Run calls it with a context, and with what a client sends.
	Run func(ctx abs.Value)
}

// Resolvers has serve handle the request that c gets once for each resolver, as a route of its own.
// They are the methods of the objects that the getters of root return.
func (x Servers) Resolvers(c *Call, root abs.Value, serve func(Resolver)) {
	m := x.w.M
	isGetter := func(fn *ir.Func) bool {
		return len(fn.Params) == 1 && fn.Results == ir.Classes(ir.Interface) && token.IsExported(ir.BaseName(fn.Name))
	}
	for _, root := range abs.Alternatives(root) {
		typ, _ := abs.DynamicType(root)
		for _, getter := range m.Program.Methods(typ, isGetter) {
			for _, object := range abs.Alternatives(c.Invoke(getter.Name, "I:I", root)) {
				x.resolversOf(c, ir.BaseName(getter.Name), object, serve)
			}
		}
	}
}

func (x Servers) resolversOf(c *Call, owner string, object abs.Value, serve func(Resolver)) {
	m := x.w.M
	typ, _ := abs.DynamicType(object)
	for _, fn := range x.w.Methods(typ) {
		if fn.Params.At(1) != ir.Context {
			continue
		}
		run := func(ctx abs.Value) {
			args := m.Parameters(fn, abs.Input)
			args[0], args[1] = object, ctx
			m.Invoke(fn.Name, args, interp.Signature{In: fn.Params, Out: fn.Results})
		}
		x.route(c, abs.Hash(fn.Name), fn.Site, Pattern{Name: owner + "." + ir.BaseName(fn.Name), Within: true}, func() {
			serve(Resolver{fn.Results.Has(ir.Chan), run})
		})
	}
}
