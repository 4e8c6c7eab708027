package effects

import (
	"go/token"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
)

// The receiver of a call through an interface may be out of sight while the methods that it can have are not.

// tryImplementations surveys the targets that an unresolved call can have in the user's
// code, as when a registry holds them. It reports whether they are all: only the
// package that declares an unexported method can implement it, and a program sees all its types.
func (x calls) tryImplementations(method string, args []abs.Value, sig interp.Signature) bool {
	w, m := x.w, x.w.M
	f := m.Frame
	if !m.Surveying() || !x.isOwnDispatch(method) {
		return false
	}
	// A context that is not known adds nothing to what each implementation shows by itself.
	sealed := !token.IsExported(ir.BaseName(method)) || w.observer.IsClosed(f.At)
	if ctx := sig.In.Index(ir.Context); ctx < 0 && !sealed || ctx >= 0 && abs.IsUnknown(args[ctx]) {
		return false
	}
	for _, fn := range w.observer.Implementations(f.At) {
		if fn.Site.Own {
			before := m.Depart()
			x.invokeOn(x.receiverOf(fn), method, args, sig)
			m.Resume(before)
		}
	}
	return sealed
}

// wraps reports whether fn implements the method of an interface that it calls.
func wraps(fn *ir.Func, in *ir.Instr) bool {
	return fn.Method && ir.BaseName(fn.Name) == ir.BaseName(in.Name) && fn.Params[1:] == in.In[1:] && fn.Results == in.Out
}

// makers returns the objects that the receiver can be if the call opens a backend, as when
// a settings file is decoded into one of several types. The receiver may still be another.
func (x calls) makers(method string, target abs.Value) (receivers []abs.Value) {
	w := x.w
	if !x.isOwnDispatch(method) || !abs.IsUnknown(target) || !w.main && abs.MarksOf(target)&abs.Callers != 0 {
		return nil
	}
	for _, fn := range w.observer.Makers(w.M.Frame.At) {
		receivers = append(receivers, x.receiverOf(fn))
	}
	return receivers
}

// isOwnDispatch reports whether the user's code calls method at this instruction. What a wrapper wraps is anyone's guess.
func (x calls) isOwnDispatch(method string) bool {
	f := x.w.M.Frame
	return f.Own() && f.At.Op == ir.Invoke && f.At.Name == method && !wraps(f.Func, f.At)
}

func (x calls) receiverOf(method *ir.Func) abs.Value {
	return abs.Box("*"+strings.TrimSuffix(method.Name, "."+ir.BaseName(method.Name)), x.w.M.Heap.NewUnknown(ir.Pointer, abs.Callers))
}

func (x calls) invokeOn(receiver abs.Value, method string, args []abs.Value, sig interp.Signature) abs.Value {
	return x.w.M.Invoke(method, append([]abs.Value{receiver}, args...), interp.Signature{In: x.w.M.Frame.At.In, Out: sig.Out})
}
