package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A method that uses the client which its constructor was given leaves the limit to whoever
// calls that. The way from there to a call of the method often leads through registries and
// queues, and is lost. So the package that makes the object runs such methods itself.

// Boxes offers an object that goes behind an interface, if it has methods that want its wiring.
func (x control) Boxes(b *abs.Boxed) {
	if w := x.w; w.M.Surveying() && w.M.Frame.Own() && !abs.IsUnknown(b.Value) && b.Value != abs.Zero && w.Wanting(b.Type) != nil {
		w.offer(&Callback{Object: b, InSight: true, Spare: true})
	}
}

// isData reports whether an object without wiring is of a type that has had many like it offered,
// as the rows of an ORM have. Its methods would only show the same again.
func (w *World) isData(b *abs.Boxed) bool {
	if w.M.IsWired(b.Value) {
		return false
	}
	w.unwired[b.Type]++
	return w.unwired[b.Type] > caps.Unwired
}

// Wanting returns the methods of a type that may want its wiring.
func (w *World) Wanting(typ string) []*ir.Func { return w.methodsOf(typ, w.mayWant, w.wanting) }

// mayWant goes by the signature in a program, which has no importer to learn from its survey.
func (w *World) mayWant(fn *ir.Func) bool {
	if fn.Site.Pkg != w.pkg {
		return fn.Wanting
	}
	return w.main && fn.Site.Own && fn.Traits&ir.Network != 0 && !takesContext(fn)
}

func takesContext(fn *ir.Func) bool { return fn.Params.Has(ir.Context) || fn.Params.Has(ir.Request) }

// WantsWiring reports whether the survey of the method fn has left open a limit, or the
// target of a call, that its receiver may bring.
func (r *Root) WantsWiring(fn *ir.Func) bool {
	return slices.ContainsFunc(r.Gaps, func(gap *Operation) bool { return gap.Supplied }) || slices.ContainsFunc(r.Operations, func(o *Operation) bool {
		l := &o.Lineage
		given := l.Origin == trace.CallersOrigin && takesContext(fn)
		open := o.Unseen == trace.Unresolved || o.Unseen == "" && l.Vague == trace.CallersOrigin
		return open && len(l.Limits) == 0 && o.LongLived == "" && !given
	})
}
