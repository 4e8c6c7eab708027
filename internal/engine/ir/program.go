package ir

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// A Unit is a set of summaries, each list sorted by name.
type Unit struct {
	Funcs   []*Func
	Types   []*Type
	Writers []*Writers
	// Libraries are the catalogued packages that are imported, directly or not.
	Libraries []Library
	// Registrations are those of the package and, in a fact, of all its imports.
	Registrations []Registration
}

// A Library is a catalogued package, with the version of its module if that is known.
type Library struct{ Path, Version string }

// Sort puts the lists in order.
func (u *Unit) Sort() {
	slices.SortFunc(u.Funcs, func(a, b *Func) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(u.Types, func(a, b *Type) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(u.Writers, func(a, b *Writers) int { return strings.Compare(a.Key, b.Key) })
}

// A Program is the units that one package can see. It is not safe for
// concurrent use.
type Program struct {
	units   []*Unit
	funcs   map[string]*Func
	types   map[string]*Type
	writers map[string]*Writers

	libraries     []Library
	registrations []Registration
}

// NewProgram returns the program made of units. Earlier units take precedence.
func NewProgram(units ...*Unit) *Program {
	return &Program{units: units, funcs: map[string]*Func{}, types: map[string]*Type{}, writers: map[string]*Writers{}}
}

// Func returns the summary of a function, or nil.
func (p *Program) Func(name string) *Func {
	f := p.Header(name)
	if f != nil {
		f.unpack()
	}
	return f
}

// Header is like Func, but Named, Consts, Blocks and Loops are not to be read.
func (p *Program) Header(name string) *Func {
	return find(p, p.funcs, name, func(u *Unit) []*Func { return u.Funcs }, func(f *Func) string { return f.Name })
}

// Headers yields the functions of all units, as Header gives them. Units overlap.
func (p *Program) Headers() iter.Seq[*Func] {
	return func(yield func(*Func) bool) {
		for _, u := range p.units {
			for _, f := range u.Funcs {
				if !yield(f) {
					return
				}
			}
		}
	}
}

// Type returns the method table of a type, or nil.
func (p *Program) Type(name string) *Type {
	return find(p, p.types, name, func(u *Unit) []*Type { return u.Types }, func(t *Type) string { return t.Name })
}

// Writers returns the writers of a variable or field, or nil.
func (p *Program) Writers(key string) *Writers {
	all, ok := p.writers[key]
	if ok {
		return all
	}
	// Any package may write an exported variable.
	for _, u := range p.units {
		i, ok := slices.BinarySearchFunc(u.Writers, key, func(w *Writers, key string) int { return strings.Compare(w.Key, key) })
		if !ok {
			continue
		}
		w := *u.Writers[i]
		if all != nil {
			// Imports come later in the list, and their initializers run first.
			w.Stores, w.Tweaks, w.Escapes = union(w.Stores, all.Stores), union(w.Tweaks, all.Tweaks), w.Escapes || all.Escapes
			w.Site = cmp.Or(w.Site, all.Site)
		}
		all = &w
	}
	p.writers[key] = all
	return all
}

func union(a, b []string) []string {
	for _, name := range b {
		if !slices.Contains(a, name) {
			a = append(slices.Clip(a), name)
		}
	}
	return a
}

// find searches on demand: a package uses little of what its imports offer, so
// building an index of it all would cost more.
func find[T any](p *Program, cache map[string]*T, name string, list func(*Unit) []*T, nameOf func(*T) string) *T {
	found, ok := cache[name]
	if ok {
		return found
	}
	for _, u := range p.units {
		items := list(u)
		if i, ok := slices.BinarySearchFunc(items, name, func(t *T, name string) int { return strings.Compare(nameOf(t), name) }); ok {
			found = items[i]
			break
		}
	}
	cache[name] = found
	return found
}

// Libraries returns the libraries of all units, sorted by path.
func (p *Program) Libraries() []Library {
	if p.libraries == nil {
		for _, u := range p.units {
			p.libraries = append(p.libraries, u.Libraries...)
		}
		slices.SortFunc(p.libraries, func(a, b Library) int {
			return cmp.Or(strings.Compare(a.Path, b.Path), strings.Compare(b.Version, a.Version))
		})
		p.libraries = slices.CompactFunc(p.libraries, func(a, b Library) bool { return a.Path == b.Path })
	}
	return p.libraries
}

// Instrs yields the instructions of f.
func (f *Func) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for b := range f.Blocks {
			for i := range f.Blocks[b].Instrs {
				if !yield(&f.Blocks[b].Instrs[i]) {
					return
				}
			}
		}
	}
}

// Compiled yields the instructions of f but for those behind a test of a constant that rules them out,
// such as another system's. Like a file that build tags exclude, they are not in the program.
func (f *Func) Compiled(yield func(*Instr) bool) {
	entered := make([]bool, len(f.Blocks))
	for i := range f.Blocks {
		if i > 0 && !entered[i] {
			continue
		}
		b := &f.Blocks[i]
		edges := b.Edges
		for j := range b.Instrs {
			in := &b.Instrs[j]
			if !yield(in) {
				return
			} else if in.Op == Branch && in.Args[0] < 0 {
				edges = edges[1-f.Consts[^in.Args[0]].Int:][:1]
			}
		}
		for _, edge := range edges {
			entered[edge.To] = true
		}
	}
}

// Forwards reports whether f does nothing but make one call.
func (f *Func) Forwards() bool {
	calls := 0
	for in := range f.Instrs() {
		if in.IsCall() {
			calls++
		}
	}
	return len(f.Blocks) == 1 && calls == 1
}

// Methods returns the headers of those that are declared on typ, which may be a pointer, and pass a test.
func (p *Program) Methods(typ string, test func(*Func) bool) (methods []*Func) {
	owner := strings.TrimPrefix(typ, "*")
	if table := p.Type(owner); table != nil {
		for _, method := range table.Methods {
			if fn := p.Header(owner + "." + method.Name); fn != nil && (method.Pointer == (owner != typ) || !method.Pointer && fn.Params.At(0) == Struct) && test(fn) {
				methods = append(methods, fn)
			}
		}
	}
	return methods
}

// Callees yields the names of the functions that f calls or takes as values.
func (f *Func) Callees() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, c := range f.Consts {
			if c.Kind == FuncConst && !yield(c.Text) {
				return
			}
		}
		for in := range f.Instrs() {
			if (in.Op == Call || in.Op == Closure || in.Op == Bind) && !yield(in.Name) {
				return
			}
		}
	}
}

// A Role is what the catalog says about a library function.
type Role uint8

// The roles.
const (
	Unlisted  Role = iota
	Inert          // nothing that it does matters, like logging
	Computes       // its results depend on its arguments only
	Plain          // it may return anything, but neither waits nor changes its arguments
	MayTalk        // it is Plain, unless it can stall: its library uses the network, and has no row for it
	Streams        // it reads or writes something that may be a connection
	Builds         // it makes or configures something that matters
	Acts           // it waits, ends the program or calls back
	Launches       // it runs functions that its receiver holds, which may do anything
	TalksRole      // it uses the network
)

// For returns the role in a call with a signature, which is never MayTalk.
func (r Role) For(in, out Classes) Role {
	switch {
	case r != MayTalk:
		return r
	case CanStall(in, out):
		return TalksRole
	}
	return Plain
}

// ProjectOf returns the start of an import path, which the packages of one SDK share.
func ProjectOf(path string) string {
	parts := strings.SplitN(path, "/", 4)
	return strings.Join(parts[:min(len(parts), 3)], "/") + "/..."
}

// CanStall reports whether a signature may be that of something that waits for a
// peer: it can fail, or it can be given up on.
func CanStall(in, out Classes) bool {
	return out.Has(Error) || in.Has(Context) && !out.Has(Context)
}

// Through is like For, for a method of an interface. One of a library's that looks
// like a request is whatever its implementation is.
func (r Role) Through(in, out Classes) Role {
	if r == Plain && in.Has(Context) && out.Has(Error) {
		return Unlisted
	}
	return r.For(in, out)
}
