package summary

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/engine/lower"
	"github.com/resilint/resilint/internal/trace"
)

// A carrier collects the summaries that importers can reach, nearest first.
type carrier struct {
	program  *ir.Program
	packages map[string]Carried
	unit     ir.Unit
	instrs   int

	funcs, types, keys map[string]bool
	queue              []ir.Uses
	walked             map[types.Type]bool
}

// carry returns what importers can reach from the exported API of a package.
func carry(pass *analysis.Pass, own *ir.Unit, program *ir.Program, packages map[string]Carried) ir.Unit {
	c := &carrier{
		program: program, packages: packages,
		funcs: map[string]bool{}, types: map[string]bool{}, keys: map[string]bool{}, walked: map[types.Type]bool{},
	}
	scope := pass.Pkg.Scope()
	for _, name := range scope.Names() {
		if obj := scope.Lookup(name); obj.Exported() && !trace.InTestFile(pass.Fset, obj.Pos()) {
			c.function(pass.Pkg.Path() + ":" + name)
			c.key(pass.Pkg.Path() + ":" + name)
			c.api(obj.Type())
		}
	}
	for _, w := range own.Writers {
		if ir.PackageOf(w.Key) != pass.Pkg.Path() && w.Targets == nil {
			c.key(w.Key) // http.DefaultClient.Timeout = d
		}
	}
	for _, r := range program.Registrations() {
		if program.Followed(r.Key) != nil {
			c.key(r.Key)
			c.function(r.By)
		}
	}
	for i := 0; i < len(c.queue); i++ {
		c.references(c.queue[i])
	}
	c.unit.Libraries = program.Libraries()
	c.unit.Registrations = append(c.unit.Registrations, program.Registrations()...)
	c.unit.Sort()
	return c.unit
}

// api adds the types that a user of t can get hold of. The importer may call
// their methods without importing their packages.
func (c *carrier) api(t types.Type) {
	if c.walked[t] {
		return
	}
	c.walked[t] = true
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg == nil || c.packages[pkg.Path()].Path == "" {
			return
		}
		t = t.Origin()
		c.namedType(lower.TypeName(t))
		c.api(t.Underlying())
		for m := range t.Methods() {
			if m.Exported() && c.funcs[lower.FuncName(m)] {
				c.api(m.Type())
			}
		}
	case *types.Struct:
		for f := range t.Fields() {
			if f.Exported() || f.Embedded() {
				c.api(f.Type())
			}
		}
	case *types.Interface:
		for m := range t.Methods() {
			c.api(m.Type())
		}
	case *types.Signature:
		for v := range t.Results().Variables() {
			c.api(v.Type())
		}
		for v := range t.Params().Variables() {
			if callback, ok := v.Type().Underlying().(*types.Signature); ok {
				for arg := range callback.Params().Variables() {
					c.api(arg.Type())
				}
			}
		}
	case interface{ Elem() types.Type }:
		c.api(t.Elem())
	}
}

func (c *carrier) function(name string) {
	if c.funcs[name] {
		return
	}
	c.funcs[name] = true
	fn := c.program.Header(name)
	if fn == nil {
		return
	}
	uses := fn.Uses()
	c.instrs += uses.Instrs
	if _, near := c.packages[ir.PackageOf(name)]; near && c.instrs <= caps.FactInstrs {
		c.unit.Funcs, c.queue = append(c.unit.Funcs, fn), append(c.queue, uses)
	} else if fn.Active() {
		c.unit.Funcs = append(c.unit.Funcs, &ir.Func{Name: name, Traits: fn.Traits})
	}
}

func (c *carrier) namedType(name string) {
	name = strings.TrimLeft(name, "*")
	if c.types[name] {
		return
	}
	c.types[name] = true
	table := c.program.Type(name)
	if table == nil {
		return
	}
	c.unit.Types = append(c.unit.Types, table)
	for _, m := range table.Methods {
		c.function(name + "." + m.Name)
	}
	for _, e := range table.Embeds {
		c.namedType(e.Type)
		c.key(e.Key)
	}
}

func (c *carrier) key(key string) {
	if key == "" || c.keys[key] {
		return
	}
	c.keys[key] = true
	if w := c.program.Writers(key); w != nil {
		c.unit.Writers = append(c.unit.Writers, w)
		for _, names := range [][]string{w.Stores, w.Tweaks} {
			for _, name := range names {
				c.function(name)
			}
		}
	}
}

func (c *carrier) references(uses ir.Uses) {
	for _, name := range uses.Funcs {
		c.function(name)
	}
	for _, key := range uses.Keys {
		c.key(key)
	}
	for _, name := range uses.Types {
		c.namedType(name)
	}
}
