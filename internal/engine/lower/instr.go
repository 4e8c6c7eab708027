package lower

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A body lowers the instructions of one function.
type body struct {
	*lowerer
	fn     *ir.Func
	regs   map[ssa.Value]ir.Reg
	consts map[ir.Const]ir.Reg
	live   map[ssa.Instruction]bool
}

func (l *lowerer) newBody(fn *ir.Func) *body {
	return &body{lowerer: l, fn: fn, regs: map[ssa.Value]ir.Reg{}, consts: map[ir.Const]ir.Reg{}}
}

func (b *body) reg(v ssa.Value) ir.Reg {
	switch v := v.(type) {
	case nil:
		return b.constant(ir.Const{})
	case *ssa.Const:
		return b.constant(b.literal(v))
	case *ssa.Function:
		return b.constant(ir.Const{Kind: ir.FuncConst, Text: b.funcName(v)})
	case *ssa.Global:
		return b.constant(ir.Const{Kind: ir.GlobalConst, Text: globalName(v), Class: b.class(pointee(v.Type()))})
	case *ssa.ChangeInterface:
		if !isReader(v.X.Type()) || types.NewMethodSet(v.Type()).Len() > 0 {
			return b.reg(v.X)
		}
	case *ssa.Range:
		return b.reg(v.X)
	}
	r, ok := b.regs[v]
	if !ok {
		r = ir.Reg(b.fn.Regs)
		b.fn.Regs++
		b.regs[v] = r
	}
	return r
}

func (b *body) regsOf(values ...ssa.Value) []ir.Reg {
	regs := make([]ir.Reg, len(values))
	for i, v := range values {
		regs[i] = b.reg(v)
	}
	return regs
}

func (b *body) constant(c ir.Const) ir.Reg {
	r, ok := b.consts[c]
	if !ok {
		r = ^ir.Reg(len(b.fn.Consts))
		b.fn.Consts = append(b.fn.Consts, c)
		b.consts[c] = r
	}
	return r
}

func (b *body) literal(v *ssa.Const) ir.Const {
	if v.Value == nil {
		return ir.Const{}
	}
	c := ir.Const{Kind: ir.ValueConst, Class: b.class(v.Type())}
	switch c.Class {
	case ir.Bool:
		if constant.BoolVal(v.Value) {
			c.Int = 1
		}
	case ir.Int, ir.Duration:
		var exact bool
		if c.Int, exact = constant.Int64Val(constant.ToInt(v.Value)); !exact {
			c.Kind = ir.UnknownConst
		}
	case ir.Float:
		c.Float = v.Float64()
	case ir.String:
		// A raw string often starts with layout, which would use up the room.
		text := constant.StringVal(v.Value)
		c.Text = cmp.Or(strings.TrimLeft(text, "\n\t"), text)
		c.Text = strings.Clone(c.Text[:min(len(c.Text), caps.Text)])
	default:
		c.Kind = ir.UnknownConst
	}
	return c
}

func (b *body) at(pos token.Pos) ir.Pos { return ir.PosOf(b.Fset, b.syntax.show(pos)) }

func (b *body) instrs(instrs []ssa.Instruction) []ir.Instr {
	count := 0
	for _, in := range instrs {
		if b.live[in] {
			count++
		}
	}
	out := make([]ir.Instr, 0, count)
	for _, in := range instrs {
		if b.Own && !b.fn.Site.Test {
			b.noteBinding(in)
		}
		if !b.live[in] {
			continue
		}
		b.noteWrites(in)
		lowered, ok := b.instr(in)
		if !ok {
			continue
		}
		lowered.Dst = -1
		if v, ok := in.(ssa.Value); ok {
			lowered.Dst = b.reg(v)
			if lowered.Class == 0 {
				lowered.Class = b.class(v.Type())
			}
		}
		out = append(out, lowered)
	}
	return out
}

// instr lowers one instruction, unless the blocks or reg stand in for it.
func (b *body) instr(in ssa.Instruction) (ir.Instr, bool) {
	op := func(op ir.Op, args ...ssa.Value) ir.Instr { return ir.Instr{Op: op, Args: b.regsOf(args...)} }
	var out ir.Instr
	switch in := in.(type) {
	case *ssa.Phi, *ssa.Range:
		return out, false
	case *ssa.ChangeInterface:
		if out = op(ir.Convert, in.X); b.reg(in) == out.Args[0] {
			return out, false
		}
		out.Class = ir.Reader
	case ssa.CallInstruction:
		out = b.call(in)
	case *ssa.Alloc:
		out = b.alloc(in)
	case *ssa.MakeMap:
		out = op(ir.Make, nil)
	case *ssa.MakeChan:
		out = op(ir.Make, in.Size)
	case *ssa.MakeSlice:
		out = op(ir.Make, in.Len)
	case *ssa.UnOp:
		out = b.unary(in)
	case *ssa.BinOp:
		out = op(ir.Binary, in.X, in.Y)
		out.Token, out.Flags = in.Op, flagIf(isPower(in) || feedsBack(in), ir.Growth)|flagIf(isIncidental(in.X.Type(), b.fn.Site.Own) || b.isSection(in.X) || b.isSection(in.Y), ir.Incidental)
	case *ssa.Store:
		out = op(ir.Store, in.Addr, in.Val)
		out.Flags = flagIf(isBuiltin(in.Val, "append"), ir.Appended)
		if out.Class = b.class(in.Val.Type()); out.Class == ir.Duration {
			out.At = b.at(in.Pos())
		}
	case *ssa.FieldAddr:
		out = b.field(ir.FieldAddr, in.X, in.Field)
	case *ssa.Field:
		out = b.field(ir.Field, in.X, in.Field)
	case *ssa.IndexAddr:
		out = op(ir.IndexAddr, in.X, in.Index)
	case *ssa.Index:
		out = op(ir.Index, in.X, in.Index)
	case *ssa.Slice:
		out = op(ir.Subslice, in.X, in.Low, in.High)
		out.Flags = flagIf(in.High != nil, ir.Window)
	case *ssa.Lookup:
		out = op(ir.Lookup, in.X, in.Index)
		out.Flags = flagIf(in.CommaOk, ir.CommaOk)
	case *ssa.MapUpdate:
		out = op(ir.MapStore, in.Map, in.Key, in.Value)
	case *ssa.Next:
		out = op(ir.Next, in.Iter)
	case *ssa.ChangeType:
		out = op(ir.Convert, in.X)
	case *ssa.Convert:
		out = op(ir.Convert, in.X)
	case *ssa.MultiConvert:
		out = op(ir.Convert, in.X)
	case *ssa.MakeInterface:
		out = op(ir.Box, in.X)
		out.Name, out.Flags = boxedName(in.X.Type()), flagIf(hasWireKey(in.X.Type()), ir.Keyed)
		if ptr, ok := in.X.Type().(*types.Pointer); ok {
			// errors.As takes a pointer to an interface.
			out.Methods = methodNames(ptr.Elem())
		} else if sig, ok := in.X.Type().(*types.Signature); ok {
			out.Methods = b.slots(sig)
		}
	case *ssa.TypeAssert:
		out = op(ir.Assert, in.X)
		out.Flags, out.Class = flagIf(in.CommaOk, ir.CommaOk)|flagIf(in.CommaOk && !readsOk(in), ir.Unchecked), b.class(in.AssertedType)
		if types.IsInterface(in.AssertedType) {
			out.Methods = methodNames(in.AssertedType)
		} else {
			out.Name = boxedName(in.AssertedType)
		}
	case *ssa.Extract:
		out = op(ir.Extract, in.Tuple)
		out.N = in.Index
	case *ssa.MakeClosure:
		out = b.closure(in)
	case *ssa.Send:
		out = op(ir.Send, in.Chan, in.X)
	case *ssa.Select:
		out = b.selection(in)
	case *ssa.If:
		out = op(ir.Branch, in.Cond)
		if test, ok := in.Cond.(*ssa.BinOp); ok && b.fn.Site.Own && b.class(test.X.Type()) == ir.Error && (isNil(test.X) || isNil(test.Y)) {
			out.Token = test.Op
		}
	case *ssa.Return:
		out = op(ir.Return, in.Results...)
		if b.fn.Site.Own {
			out.At = b.at(in.Pos())
		}
	default:
		out = op(ir.Mix)
		for _, operand := range in.Operands(nil) {
			out.Args = append(out.Args, b.reg(*operand))
		}
	}
	return out, true
}

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

// readsOk reports whether the bool of v, ok := x.(T) is used.
func readsOk(assertion *ssa.TypeAssert) bool {
	return slices.ContainsFunc(*assertion.Referrers(), func(use ssa.Instruction) bool {
		ok, _ := use.(*ssa.Extract)
		return ok != nil && ok.Index == 1 && len(*ok.Referrers()) > 0
	})
}

func flagIf(set bool, flag ir.Flags) ir.Flags {
	if set {
		return flag
	}
	return 0
}

func (b *body) alloc(in *ssa.Alloc) ir.Instr {
	t := pointee(in.Type())
	out := ir.Instr{Op: ir.Alloc, Class: b.class(t)}
	if array, ok := t.Underlying().(*types.Array); ok {
		out.N = int(array.Len())
		if isTable(in) {
			out.Op = ir.Mix
		}
	} else if out.Class == ir.Struct {
		out.Name = TypeName(t)
		// Only a library's objects, contexts and what holds a server are ever blamed.
		if b.Catalog.Covers(ir.PackageOf(out.Name)) || b.Own && (definesDeadline(t) || b.holdsServer(t)) {
			out.At = b.at(in.Pos())
		}
	}
	return out
}

func (b *body) unary(in *ssa.UnOp) ir.Instr {
	out := ir.Instr{Op: ir.Unary, Token: in.Op, Args: b.regsOf(in.X)}
	switch in.Op {
	case token.MUL:
		out.Op = ir.Load
		if variable, ok := in.X.(*ssa.Global); ok && b.fn.Site.Own && b.Catalog.Covers(variable.Pkg.Pkg.Path()) && b.class(in.Type()) == ir.Pointer {
			out.At = b.at(b.mention(in, variable))
		}
		// A buffer is filled by reads and copies, which leave no trace in its elements.
		if addr, ok := in.X.(*ssa.IndexAddr); ok && types.Identical(in.Type(), types.Typ[types.Byte]) {
			return ir.Instr{Op: ir.Mix, Args: b.regsOf(addr.X, addr.Index)}
		}
		if addr, ok := in.X.(*ssa.FieldAddr); ok {
			if _, field := fieldOf(addr.X.Type(), addr.Field); b.isLibraryEmbed(field) && b.class(field.Type()) != ir.Struct {
				out.Op = ir.Copy
			}
			out.Flags = flagIf(b.holdsPlugins(in.Type()), ir.Plugins)
		}
		out.Flags |= flagIf(b.readsState(in), ir.State) | flagIf(b.readsLateWiring(in), ir.Late)
	case token.ARROW:
		out.Op, out.At = ir.Receive, b.at(in.Pos())
		out.Flags = flagIf(in.CommaOk, ir.CommaOk) | flagIf(isSignal(in.X.Type()), ir.Signal)
	}
	return out
}

func (b *body) field(op ir.Op, x ssa.Value, index int) ir.Instr {
	out := ir.Instr{Op: op, Args: b.regsOf(x)}
	switch owner, field := fieldOf(x.Type(), index); {
	case field == nil:
		out.Op = ir.Mix
	case b.isLibraryEmbed(field):
		out.Op = ir.Copy
	default:
		out.Name, out.Key, out.Class = field.Name(), b.fieldKey(owner, field), b.class(field.Type())
		out.Flags = flagIf(op == ir.Field && b.holdsPlugins(field.Type()), ir.Plugins)
	}
	return out
}

func (b *body) selection(in *ssa.Select) ir.Instr {
	out := ir.Instr{Op: ir.Select, Flags: flagIf(!in.Blocking, ir.Nonblocking), At: b.at(in.Pos())}
	carries := make([]byte, len(in.States))
	for i, state := range in.States {
		out.Args = append(out.Args, b.reg(state.Chan))
		if state.Dir == types.SendOnly {
			out.N |= 1 << i
		}
		if carries[i] = byte(ir.Other); isSignal(state.Chan.Type()) {
			carries[i] = byte(ir.Bool)
		} else if c, ok := state.Chan.Type().Underlying().(*types.Chan); ok && b.class(c.Elem()) == ir.Error {
			carries[i] = byte(ir.Error)
		}
	}
	out.In = ir.Classes(carries)
	return out
}
