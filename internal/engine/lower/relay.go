package lower

import (
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// A relay is a function that imports no network, but sends a request through the client that
// it is given as an interface: request.Send(ctx, client).

// IsRelay reports whether a function has the signature of a relay.
func IsRelay(sig *types.Signature) bool {
	for range senders(sig) {
		return true
	}
	return false
}

// senders yields the methods through which a function may send a request, each with its parameter's index.
func senders(sig *types.Signature) iter.Seq2[int, *types.Func] {
	return func(yield func(int, *types.Func) bool) {
		if !looksLikeRequest(sig) {
			return
		}
		for i := range sig.Params().Len() {
			iface, ok := sig.Params().At(i).Type().Underlying().(*types.Interface)
			for j := 0; ok && j < iface.NumMethods(); j++ {
				if method := iface.Method(j); looksLikeRequest(method.Signature()) && !yield(i, method) {
					return
				}
			}
		}
	}
}

// looksLikeRequest reports whether a function takes a context and can fail.
func looksLikeRequest(sig *types.Signature) bool {
	results := sig.Results()
	return results.Len() > 0 && results.At(results.Len()-1).Type() == types.Universe.Lookup("error").Type() &&
		slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool { return TypeName(v.Type()) == "context:Context" })
}

// relays reports whether the user's call hands a library's client to a third party's relay.
func (b *body) relays(call *ssa.CallCommon, name string) bool {
	callee := call.StaticCallee()
	if !b.fn.Site.Own || callee == nil || ir.PackageOf(name) == b.fn.Site.Pkg || b.Catalog.Covers(ir.PackageOf(name)) {
		return false
	} else if fn := b.Imports.Header(name); fn != nil && fn.Site.Own {
		return false
	}
	params := call.Args[len(call.Args)-callee.Signature.Params().Len():]
	for i, method := range senders(callee.Signature) {
		if b.talks(unboxed(params[i]).Type(), method) {
			return true
		}
	}
	return false
}

// talks reports whether the method with which a type implements another is a library's that uses the network.
func (b *body) talks(client types.Type, abstract *types.Func) bool {
	found, _, _ := types.LookupFieldOrMethod(client, false, abstract.Pkg(), abstract.Name())
	method, ok := found.(*types.Func)
	if !ok {
		return false
	}
	name, sig := FuncName(method.Origin()), method.Origin().Signature()
	if fn := b.Imports.Header(name); fn != nil {
		return !fn.Site.Own && fn.Traits&ir.Network != 0
	}
	return b.roleOf(name, ir.Classes(b.class(client))+b.tupleClasses(sig.Params()), b.tupleClasses(sig.Results())) == ir.TalksRole
}

func unboxed(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.MakeInterface:
		return v.X
	case *ssa.ChangeInterface:
		return v.X
	}
	return v
}
