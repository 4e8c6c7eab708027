package lower

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// callee returns the name of the function, interface method or function type
// that is called, and the arguments with any receiver first.
func (l *lowerer) callee(call *ssa.CallCommon) (string, []ssa.Value) {
	if fn, ok := call.Value.(*ssa.Function); ok && !call.IsInvoke() {
		return l.funcName(fn), call.Args
	}
	args := append([]ssa.Value{call.Value}, call.Args...)
	if !call.IsInvoke() {
		return TypeName(call.Value.Type()), args
	}
	// A library's interface says more than the one that it embeds: net.Conn, not io.Closer.
	if owner := TypeName(call.Value.Type()); l.Catalog.Covers(ir.PackageOf(owner)) {
		return owner + "." + call.Method.Name(), args
	}
	return FuncName(call.Method.Origin()), args
}

func (b *body) call(in ssa.CallInstruction) ir.Instr {
	call := in.Common()
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		out := ir.Instr{Op: ir.Builtin, Name: builtin.Name(), Args: b.regsOf(call.Args...)}
		if (out.Name == "len" || out.Name == "append") && b.fn.Site.Own && b.class(call.Args[0].Type()) == ir.Slice {
			out.In = ir.Classes(ir.Slice)
		}
		if out.Name == "ssa:wrapnilchk" {
			out.Op = ir.Copy
		}
		return out
	}
	name, args := b.callee(call)
	if _, direct := in.(*ssa.Call); direct && b.isUnreadMust(call.StaticCallee(), name) {
		return ir.Instr{Op: ir.Copy, Args: b.regsOf(args[0])}
	}
	results := call.Signature().Results()
	out := ir.Instr{
		Op: ir.Apply, Name: name, Args: b.regsOf(args...),
		In: classesOf(b.lowerer, args), Out: b.tupleClasses(results), At: b.at(call.Pos()),
	}
	if body, ok := rangeBody(call); ok {
		out.At = b.at(body.Pos())
	}
	if call.IsInvoke() {
		if out.Op = ir.Invoke; b.fn.Site.Own {
			out.Methods = someMethods(call.Value.Type())
		}
	} else if callee, static := call.Value.(*ssa.Function); static {
		out.Op, out.Methods = ir.Call, constrained(callee)
	}
	if name == "errors:AsType" || out.Op == ir.Apply && out.In[1:] == "e" && len(out.Out) == 2 && out.Out.At(1) == ir.Bool {
		// Summaries have no type arguments, so pass this one the way errors.As gets it.
		// A function value with the same signature may be an instance of AsType.
		target := call.Signature().Results().At(0).Type()
		out.Args = append(out.Args, b.constant(ir.Const{Kind: ir.TargetConst, Text: "*" + boxedName(target) + " " + strings.Join(methodNames(target), " ")}))
	}
	switch in.(type) {
	case *ssa.Go:
		out.Flags = ir.Go
	case *ssa.Defer:
		out.Flags = ir.Defer
	}
	if out.Op != ir.Apply && call.Signature().Recv() != nil && results.Len() > 0 && types.Identical(results.At(0).Type(), args[0].Type()) {
		out.Flags |= ir.Chained
	}
	if b.Catalog.Role(name, out.In) == ir.TalksRole {
		out.Flags |= ir.Talks
	} else if out.Op == ir.Call && out.In.Has(ir.Context) && b.relays(call, name) {
		out.Flags |= ir.Relays
	}
	return out
}

// isUnreadMust reports whether fn has no summary, and is of the type func[T any](T, error) T or func[T any](T, bool) T.
// It can make no T of its own, so whatever it returns to a working program is its argument.
func (b *body) isUnreadMust(fn *ssa.Function, name string) bool {
	if fn == nil || fn.Origin() == nil {
		return false
	}
	sig := fn.Origin().Signature
	if sig.TypeParams().Len() != 1 || sig.Params().Len() != 2 || sig.Results().Len() != 1 {
		return false
	}
	t, outcome := sig.TypeParams().At(0), b.class(sig.Params().At(1).Type())
	return t.Underlying().(*types.Interface).Empty() && sig.Params().At(0).Type() == t && sig.Results().At(0).Type() == t &&
		(outcome == ir.Error || outcome == ir.Bool) && ir.PackageOf(name) != b.Pkg.Path() && b.Imports.Header(name) == nil
}

// constrained returns the type arguments of an instance whose constraints have methods.
func constrained(instance *ssa.Function) (names []string) {
	for i, arg := range instance.TypeArgs() {
		if len(methodNames(instance.TypeParams().At(i).Constraint())) > 0 && TypeName(arg) != "" {
			names = append(names, TypeName(arg))
		}
	}
	return names
}

// rangeBody returns the range statement for which SSA has made up a call.
func rangeBody(call *ssa.CallCommon) (*ast.RangeStmt, bool) {
	if len(call.Args) == 1 {
		if closure, ok := call.Args[0].(*ssa.MakeClosure); ok {
			stmt, ok := closure.Fn.(*ssa.Function).Syntax().(*ast.RangeStmt)
			return stmt, ok
		}
	}
	return nil, false
}

func (b *body) closure(in *ssa.MakeClosure) ir.Instr {
	fn := in.Fn.(*ssa.Function)
	out := ir.Instr{Op: ir.Closure, Name: b.funcName(fn), Args: b.regsOf(in.Bindings...)}
	if _, ranges := fn.Syntax().(*ast.RangeStmt); ranges {
		out.Flags = ir.Yield
	} else if strings.HasSuffix(fn.Name(), "$bound") {
		out.Op, out.Flags = ir.Bind, flagIf(types.IsInterface(in.Bindings[0].Type()), ir.Dynamic)
	}
	return out
}
