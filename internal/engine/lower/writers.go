package lower

import (
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/engine/ir"
)

// keyOf returns the key of the variable or field at addr, if its writers are tracked.
func (l *lowerer) keyOf(addr ssa.Value) string {
	switch addr := addr.(type) {
	case *ssa.Global:
		return globalName(addr)
	case *ssa.FieldAddr:
		if owner, field := fieldOf(addr.X.Type(), addr.Field); field != nil {
			return l.fieldKey(owner, field)
		}
	}
	return ""
}

// noteWrites records what an instruction does to tracked variables and fields.
func (b *body) noteWrites(in ssa.Instruction) {
	if addr, ok := in.(*ssa.FieldAddr); ok {
		// Even a field that nothing writes has an entry: it is known to be zero.
		if w := b.writersOf(b.keyOf(addr)); w != nil && !w.Site.IsValid() {
			if owner, field := fieldOf(addr.X.Type(), addr.Field); field.Pkg() == b.Pkg && b.isLibrarysStruct(field.Type()) {
				w.Site = b.site(field.Pos(), ir.BaseName(owner))
			}
		}
	}
	if field, ok := in.(*ssa.Field); ok {
		if owner, field := fieldOf(field.X.Type(), field.Field); field != nil {
			b.writersOf(b.fieldKey(owner, field))
		}
	}
	switch in := in.(type) {
	case *ssa.Store:
		b.noteStore(in.Addr)
		b.noteEscape(in.Val)
		b.noteWiring(in)
	case *ssa.MapUpdate:
		b.noteTweak(in.Map)
	case *ssa.MakeInterface:
		b.noteEscape(in.X)
	case *ssa.Return:
		for _, result := range in.Results {
			b.noteEscape(result)
		}
	case ssa.CallInstruction:
		name, args := b.callee(in.Common())
		for _, arg := range args {
			// A library's struct, such as an http.Client, is only being used.
			if !b.isLibrarysStruct(pointee(arg.Type())) {
				b.noteEscape(arg)
			}
		}
		// c.rest.SetTimeout(d), root.AddCommand(serve)
		if method := ir.BaseName(name); len(args) > 0 && b.Catalog.Covers(ir.PackageOf(name)) &&
			(strings.HasPrefix(method, "Set") || strings.HasPrefix(method, "Add") && b.Catalog.Role(name, "") == ir.Builds) {
			b.noteTweak(args[0])
		}
		// register(root, serve)
		if strings.Contains(b.fn.Name, ":init#") && !b.Catalog.Covers(ir.PackageOf(name)) {
			for _, arg := range args {
				b.noteTweak(arg)
			}
		}
	}
}

func (l *lowerer) isLibrarysStruct(t types.Type) bool {
	return l.class(t) == ir.Struct && l.Catalog.Covers(ir.PackageOf(TypeName(t)))
}

// noteStore records a store to addr, which also changes whatever addr is part of.
func (b *body) noteStore(addr ssa.Value) {
	if w := b.writersOf(b.keyOf(addr)); w != nil {
		w.Stores = appendNew(w.Stores, b.fn.Name)
		return
	}
	switch part := addr.(type) {
	case *ssa.FieldAddr:
		b.noteStore(part.X)
	case *ssa.IndexAddr:
		b.noteStore(part.X)
	default:
		b.noteTweak(addr)
	}
}

// noteWiring records that a function gives a singleton a part of its own making: shared.store = open().
// A part that it takes away, or leaves to its caller, says nothing of what the singleton has.
func (b *body) noteWiring(in *ssa.Store) {
	field, ok := in.Addr.(*ssa.FieldAddr)
	if class := b.class(in.Val.Type()); !ok || class != ir.Interface && class != ir.Pointer {
		return
	}
	switch in.Val.(type) {
	case *ssa.Const, *ssa.Parameter:
		return
	}
	if load, ok := field.X.(*ssa.UnOp); ok {
		if _, singleton := load.X.(*ssa.Global); singleton {
			b.noteTweak(load)
		}
	}
}

// noteTweak records a change to the object that pointer was loaded from.
func (b *body) noteTweak(pointer ssa.Value) {
	if results, ok := pointer.(*ssa.Extract); ok && results.Index == 0 {
		pointer = results.Tuple
	}
	if assertion, ok := pointer.(*ssa.TypeAssert); ok {
		pointer = assertion.X // http.DefaultTransport.(*http.Transport)
	}
	load, ok := pointer.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return
	}
	if w := b.writersOf(b.keyOf(load.X)); w != nil {
		w.Tweaks = appendNew(w.Tweaks, b.fn.Name)
	} else if part, ok := load.X.(*ssa.FieldAddr); ok {
		b.noteTweak(part.X)
	}
}

// noteEscape counts handing out an address as a store: flag.DurationVar(&c.limit, ...).
func (b *body) noteEscape(v ssa.Value) {
	switch v.(type) {
	case *ssa.FieldAddr, *ssa.Global:
		if b.class(pointee(v.Type())) != ir.Struct {
			b.noteStore(v)
		} else if w := b.writersOf(b.keyOf(v)); w != nil {
			w.Escapes = true
		}
	}
}

func (b *body) writersOf(key string) *ir.Writers {
	if key == "" || b.fn.Site.Test {
		return nil
	}
	w := b.writers[key]
	if w == nil {
		w = &ir.Writers{Key: key}
		b.writers[key] = w
	}
	return w
}

func appendNew(names []string, name string) []string {
	// A function's instructions are lowered in one go.
	if len(names) > 0 && names[len(names)-1] == name {
		return names
	}
	return append(names, name)
}
