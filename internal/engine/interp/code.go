package interp

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// code is what a machine has worked out about summaries, whoever calls them.
type code struct {
	m       *Machine
	funcs   map[*ir.Func]*function
	targets map[targetKey]*target
}

// A function is a summary that is ready to run.
type function struct {
	fn     *ir.Func
	hash   abs.ID
	plain  callee // of the calls that involve no function value
	consts []abs.Value
	sites  []site // by the register that an instruction sets
	active int    // how many frames are running it
	nested int    // see caps.Branches; since the outermost began
	// tables are its remembered runs, in surveys and in rehearsals.
	tables  [2]*table
	general *table // see runGeneral
	// How often a survey has run it for one caller's inputs, and the steps that has taken.
	runs, spent int
	starts      *starts
	captured    []capturedUse // nil until it is needed
	costly      bool          // some run has been worth remembering
}

// A site is what is known of an instruction that has been run.
type site struct {
	target *target     // of a static call
	origin *abs.Origin // of an allocation
}

// site returns that of an instruction. Those without a result have a new one each time.
func (f *function) site(in *ir.Instr) *site {
	if in.Dst < 0 {
		return new(site)
	}
	return &f.sites[in.Dst]
}

// A target is what a name stands for.
type target struct {
	name  string
	model any
	role  ir.Role
	fn    *ir.Func
}

type targetKey struct {
	owner, name string
	in          ir.Classes
}

// target returns a function or, if there is an owner, a method of that type.
func (c *code) target(owner, name string, in ir.Classes) *target {
	key := targetKey{owner, name, in}
	t := c.targets[key]
	if t == nil {
		if t = (&target{name: name}); owner != "" {
			t.name = owner + "." + name
		}
		if t.model, t.role = c.m.observer.Model(t.name, in); t.model == nil {
			t.fn = c.m.Program.Func(t.name)
		}
		c.targets[key] = t
	}
	return t
}

// targetOf returns the target of a static call that f makes.
func (c *code) targetOf(f *Frame, in *ir.Instr) *target {
	known := f.code.site(in)
	if known.target == nil {
		known.target = c.target("", in.Name, in.In)
	}
	return known.target
}

func (c *code) of(fn *ir.Func) *function {
	f := c.funcs[fn]
	if f == nil {
		f = &function{fn: fn, hash: abs.Hash(fn.Name), consts: make([]abs.Value, len(fn.Consts)), sites: make([]site, fn.Regs)}
		c.m.Heap.Eternally(func() {
			for i, constant := range fn.Consts {
				f.consts[i] = c.constant(constant)
			}
		})
		c.funcs[fn], f.plain.code = f, f
	}
	return f
}

func (c *code) constant(k ir.Const) abs.Value {
	switch k.Kind {
	case ir.ZeroConst:
		return abs.Zero
	case ir.FuncConst:
		return &abs.Closure{Object: abs.Eternal(), Name: k.Text, ID: abs.Hash(k.Text)}
	case ir.GlobalConst:
		return c.m.Global(k.Text, k.Class)
	case ir.TargetConst:
		words := strings.Fields(k.Text)
		target := abs.Global(k.Text, 0)
		target.Key = ""
		return &abs.Boxed{Type: words[0], Value: target, Methods: words[1:]}
	case ir.ValueConst:
		switch k.Class {
		case ir.Bool:
			return abs.Bool(k.Int != 0)
		case ir.String:
			return abs.Text(k.Text)
		case ir.Float:
			return abs.Float(k.Float)
		case ir.Duration:
			return &abs.Number{N: k.Int, Marks: abs.Span}
		}
		return &abs.Number{N: k.Int}
	}
	return c.m.Heap.NewUnknown(k.Class, 0)
}
