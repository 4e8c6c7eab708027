package interp

import (
	"go/token"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// stores works out what package variables, and the fields of objects whose making
// was not seen, can hold: whatever the package's functions store there.
type stores struct {
	m       *Machine
	pkg     Package
	globals map[string]*abs.Cell
	values  map[string]abs.Value  // by the key of a variable or field
	probes  map[string]*abs.Probe // by the name of a writer
	// early has, for each writer that is running, the keys that were asked for before it could answer.
	early  map[string][]string
	exited *Arrival // the best of a writer's paths that never returned
}

// Global returns the cell of a package variable.
func (m *Machine) Global(name string, class ir.Class) *abs.Cell {
	c := m.stores.globals[name]
	if c == nil {
		c = abs.Global(name, class)
		c.Made, m.stores.globals[name] = m.Declaration(name), c
	}
	return c
}

// HasSetVariable reports whether the current path has put an object in an exported variable of a package.
func (m *Machine) HasSetVariable(pkg string) bool {
	for name, c := range m.stores.globals {
		if c.Class != ir.Struct && !c.Class.Scalar() && ir.PackageOf(name) == pkg && token.IsExported(ir.BaseName(name)) && c.Written() {
			return true
		}
	}
	return false
}

// Declaration returns where a variable or a field is declared, if it holds a library's struct.
func (m *Machine) Declaration(key string) abs.Place {
	if w := m.Program.Writers(key); w != nil && w.Site.IsValid() {
		return abs.Place{Func: &ir.Func{Name: key, Site: w.Site}}
	}
	return abs.Place{}
}

// IsLibrarys implements abs.Environment.
func (s *stores) IsLibrarys(typ string) bool { return s.m.observer.Covers(ir.PackageOf(typ)) }

// IsPlain implements abs.Environment.
func (s *stores) IsPlain(typ string) bool {
	owner := strings.TrimPrefix(typ, "*")
	table := s.m.Program.Type(owner)
	if table == nil {
		return false
	}
	for _, method := range table.Methods {
		if fn := s.m.Program.Header(owner + "." + method.Name); fn != nil && fn.Traits&(ir.Network|ir.Dispatches) != 0 {
			return false
		}
	}
	return len(table.Embeds) == 0
}

// Overflow implements abs.Environment.
func (s *stores) Overflow() {
	if s.m.Frame != nil {
		s.m.observer.Gap(trace.TooMany, "")
	}
}

// Stored implements abs.Environment.
func (s *stores) Stored(key string, class ir.Class, global bool) abs.Value {
	v, ok := s.values[key]
	if !ok && s.m.Fuel.isOver() {
		return &abs.Unknown{Object: abs.Eternal(), ID: abs.Hash(key), Class: class}
	} else if !ok {
		h := s.m.Heap
		footprint := h.Footprint
		find := func() { h.Eternally(func() { s.find(key, class, global) }) }
		if writer := s.foreignWriter(key); writer != nil {
			s.m.Fuel.Under(s.m.observer.Ceiling(writer), find)
		} else {
			find()
		}
		v, h.Footprint = s.values[key], footprint
	}
	return v
}

// foreignWriter returns a writer of a variable or field that is a third party's, or nil.
func (s *stores) foreignWriter(key string) *ir.Func {
	if w := s.m.Program.Writers(key); w != nil && w.Stores != nil {
		if fn := s.m.Program.Header(w.Stores[0]); fn != nil && !fn.Site.Own {
			return fn
		}
	}
	return nil
}

func (s *stores) find(key string, class ir.Class, global bool) {
	unseen := &abs.Unknown{Object: abs.Eternal(), ID: abs.Hash(key), Class: class, Marks: abs.Callers}
	w := s.m.Program.Writers(key)
	if global && w != nil {
		w = w.With(s.m.Program.Followed(key))
	}
	exported := token.IsExported(ir.BaseName(key))
	if global && (!exported || class != ir.Function && s.m.observer.Covers(ir.PackageOf(key))) {
		unseen.Marks = 0 // no caller can set it, or it has a library's value that is not read
	}
	switch model := s.m.observer.Global(key); {
	case global && model != nil && (w == nil || w.Stores == nil):
		s.apart(func() { s.values[key] = model() })
	case global && w == nil && class == ir.Error:
		s.values[key] = abs.Sentinel(key)
	case w != nil && (class == ir.Bool || class == ir.Int) && len(w.Stores) > caps.Setters && s.foreignWriter(key) != nil:
		s.values[key] = unseen // it is a library's state, and no setting
		return
	case w == nil || global && exported && ir.PackageOf(key) == s.pkg.Path && !s.pkg.Main && (class == ir.Pointer || class == ir.Interface || class == ir.Conn):
		// An importer may replace it, so the importer decides.
		s.values[key] = unseen
		return
	default:
		// A writer may read what it is about to write.
		if s.values[key] = unseen; global && (class == ir.Struct || class.Collection() && !slices.ContainsFunc(w.Stores, runsLater)) {
			s.values[key] = abs.Zero
		}
		made, changed := s.written(w, unseen, global)
		if global && exported && class == ir.Function && ir.PackageOf(key) == s.pkg.Path && !s.pkg.Main {
			changed = s.m.Heap.Join(changed, unseen, 0) // an importer may replace the default
		}
		if s.values[key] = s.unite(w, made, changed, unseen, exported); !global && s.foreignWriter(key) != nil {
			s.values[key] = s.withoutDefaultClient(s.values[key])
		}
	}
	if w != nil {
		for _, name := range w.Tweaks {
			s.probe(name)
		}
	}
}

func runsLater(writer string) bool { return !ir.IsInitializer(writer) }

// withoutDefaultClient returns what a field of a third party's object can hold, less the client
// that the library falls back on if its user can supply another. Whoever has made the object has chosen.
func (s *stores) withoutDefaultClient(v abs.Value) abs.Value {
	choice, ok := v.(*abs.OneOf)
	if !ok || !slices.ContainsFunc(abs.Alternatives(v), abs.IsCallers) {
		return v
	}
	return abs.Hedge(choice.Among(slices.DeleteFunc(slices.Clone(abs.Alternatives(v)), func(alt abs.Value) bool {
		return abs.TypeOf(alt) != "" && s.IsLibrarys(abs.TypeOf(alt))
	})))
}

// written returns what the writers store while they make an object, and afterwards.
func (s *stores) written(w *ir.Writers, unseen abs.Value, global bool) (made, changed abs.Value) {
	h := s.m.Heap
	for _, name := range w.Stores {
		p, found := s.probe(name), false
		if early, running := s.early[name]; running {
			s.early[name] = append(early, w.Key)
		}
		initial := global && ir.IsInitializer(name)
		for _, store := range p.Stores {
			if store.Cell.Key != w.Key || store.Value == nil {
				continue
			}
			// On a path that leaves the variable alone, it has what the other writers give it.
			all := abs.Alternatives(store.Value)
			given := slices.DeleteFunc(slices.Clone(all), func(v abs.Value) bool { return abs.Same(v, unseen) })
			switch found = true; {
			case global && len(given) > 0 && len(given) < len(all):
				changed = h.Blend(changed, h.JoinAll(given), 0)
			case initial && store.Cell.Class.Collection():
				made = h.Join(made, store.Value, 0) // each may add to it
			case initial:
				made = store.Value
			case store.Cell.Shared && store.Cell.Born > p.Born:
				made = h.Blend(made, store.Value, 0)
			case store.Value != abs.Zero:
				changed = h.Blend(changed, store.Value, 0)
			}
		}
		if !found {
			changed = h.Join(changed, unseen, 0)
		}
	}
	return made, changed
}

func (s *stores) unite(w *ir.Writers, made, changed abs.Value, unseen *abs.Unknown, exported bool) abs.Value {
	h, class := s.m.Heap, unseen.Class
	switch {
	case class == ir.Struct:
		if made == nil {
			made = changed
		}
		if made == nil {
			made = abs.Zero
		}
		if changed != nil || w.Escapes || exported && !w.Site.IsValid() {
			return h.Unsettled(abs.Chief(made), class)
		}
		return made
	case made == nil && changed == nil:
		if exported || !class.Scalar() {
			return unseen
		}
		return abs.Zero
	case class == ir.Duration && changed != nil && (made == nil || made == abs.Zero):
		return h.Unsettled(changed, class)
	case class == ir.Duration && (changed != nil || made == abs.Zero):
		return h.Unsettled(made, class)
	case class == ir.Duration:
	case class.Scalar() && (changed != nil || exported && !s.pkg.Main):
		// It is state, or a setting. Its first value only stands in for it.
		if n, ok := made.(*abs.Number); ok && !n.IsZero() {
			return h.Join(n, unseen, 0)
		}
		return unseen
	case class == ir.Error && changed == nil:
		return made
	}
	all := h.Join(made, changed, 0)
	s.m.Fuel.Own(caps.Writer, func() { all = h.WithoutTwins(all) })
	return abs.Hedge(all)
}

// probe runs a function with unknown arguments to see what it stores.
func (s *stores) probe(name string) *abs.Probe {
	if p := s.probes[name]; p != nil {
		return p
	}
	s.probes[name] = new(abs.Probe) // for a writer that depends on itself
	m := s.m
	if fn := m.Program.Func(name); fn != nil && len(fn.Blocks) > 0 {
		s.early[name] = nil
		s.probes[name] = s.apart(func() { m.Start(fn, m.Parameters(fn, abs.Callers), m.FreeVariables(fn), false, nil) })
		for _, key := range s.early[name] {
			delete(s.values, key)
		}
		delete(s.early, name)
	}
	return s.probes[name]
}

// apart runs f on a heap of its own.
func (s *stores) apart(f func()) *abs.Probe {
	m := s.m
	path, frame, mode, signs, fuel, exited, depends := m.Path, m.Frame, m.Mode, m.Signs, m.Fuel.tank, s.exited, m.memo.dependence
	start := m.Heap.Steps
	m.Path, m.Frame, m.Mode, s.exited, m.memo.dependence = Path{}, nil, Mode{Probing: true}, nil, dependence{}
	m.Fuel.Fill(caps.Writer)
	p := m.Heap.Apart(func() {
		if m.observer.Apart(f); m.Dead && s.exited != nil {
			m.Resume(s.exited)
		}
	})
	fuel.until += m.Heap.Steps - start
	m.Path, m.Frame, m.Mode, m.Signs, m.Fuel.tank, s.exited, m.memo.dependence = path, frame, mode, signs, fuel, exited, depends
	return p
}

// Parameters makes up the arguments of a function whose caller is not seen.
func (m *Machine) Parameters(fn *ir.Func, from abs.Marks) []abs.Value {
	args := make([]abs.Value, len(fn.Params))
	for i := range args {
		marks := from | abs.Input
		if i == 0 && fn.Method || m.Mode.Probing {
			marks = from | abs.Callers // a service's own settings are not its input
		}
		if class := fn.Params.At(i); (class == ir.Pointer || class == ir.Struct) && (i > 0 || !fn.Method) && fn.Params.Has(ir.Context) {
			marks |= abs.Carried
		}
		arg := m.Heap.NewUnknown(fn.Params.At(i), marks)
		// A method like WithContext stores one for a single call, which may be any entry's own.
		copies := m.Mode.Probing && fn.Method && len(args) == 2 && fn.Results == fn.Params[:1]
		if args[i] = arg; arg.Class == ir.Context && !fn.Params.Has(ir.Request) && !copies {
			if arg.Marks |= abs.Given; m.Mode.Probing {
				arg.Born = 0 // what a writer stores is older than any entry
			}
		}
	}
	return args
}

// FreeVariables makes up the closure of a function literal.
func (m *Machine) FreeVariables(fn *ir.Func) *abs.Closure {
	c := &abs.Closure{Object: m.Heap.NewObject(), Name: fn.Name, ID: m.Heap.Fresh()}
	for range fn.FreeVars {
		c.Bindings = append(c.Bindings, m.Heap.NewUnknown(ir.Pointer, abs.Callers))
	}
	return c
}
