package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// isLongInitializer reports whether a variable's initializer is too large to be wiring.
func isLongInitializer(value ast.Expr) bool { return value.End()-value.Pos() > caps.TableSource }

// withoutTables returns the type information with the initializers of large tables
// left out. They can be most of a package.
func (l *lowerer) withoutTables() *types.Info {
	info := *l.Info
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		if !isLongInitializer(init.Rhs) {
			return false
		}
		for n := range ast.Preorder(init.Rhs) {
			switch n := n.(type) {
			case *ast.FuncLit:
				if l.Own {
					return false
				}
			case *ast.CallExpr:
				if callee, ok := typeutil.Callee(l.Info, n).(*types.Func); ok && l.mattersInTable(FuncName(callee.Origin())) {
					return false
				}
			}
		}
		for _, v := range init.Lhs {
			if key := objectName(v); !l.inTest(v.Pos()) {
				l.writers[key] = &ir.Writers{Key: key, Stores: []string{key + "$init"}}
			}
		}
		return true
	})
	return &info
}

// mattersInTable reports whether a call may use the network or make a client, and is the user's.
func (l *lowerer) mattersInTable(callee string) bool {
	role := l.Catalog.Role(callee, "")
	return l.Own && (role == ir.Unlisted || role >= ir.Builds)
}

// initializers splits the package initializer into one function for each
// variable, so that using one variable does not drag in the others.
func (l *lowerer) initializers(init *ssa.Function) {
	owners := map[*ssa.Function]*initGroup{}
	groups := l.groupInitializers(init)
	for _, group := range groups {
		for _, in := range group.instrs {
			for _, operand := range in.Operands(nil) {
				if anon, ok := (*operand).(*ssa.Function); ok && anon.Parent() == init {
					owners[anon] = group
				}
			}
		}
	}
	// Literals are named after their group, so that test files cannot renumber them.
	count := map[*initGroup]int{}
	for _, anon := range init.AnonFuncs {
		if owner := owners[anon]; owner != nil {
			count[owner]++
			l.names[anon] = fmt.Sprintf("%s$init$%d", owner.key, count[owner])
		}
	}
	for _, group := range groups {
		l.initializer(group)
	}
	l.bindInstances()
	for _, anon := range init.AnonFuncs {
		decl := "_"
		if owner := owners[anon]; owner != nil {
			decl = owner.site.Func
		}
		l.function(anon, decl)
	}
}

func (l *lowerer) initializer(group *initGroup) {
	l.current = group.key + "$init"
	b := l.newBody(&ir.Func{Name: l.current, Site: group.site})
	matters := func(in ssa.Instruction) bool {
		if store, ok := in.(*ssa.Store); ok {
			return l.Own && isWiring(store.Val)
		}
		call, ok := in.(*ssa.Call)
		if !ok || call.Call.StaticCallee() == nil {
			return false
		}
		return l.mattersInTable(l.funcName(call.Call.StaticCallee()))
	}
	if group.variable != nil && len(group.instrs) > caps.Initializer && !slices.ContainsFunc(group.instrs, matters) {
		b.noteStore(group.variable) // by a function without a summary, so to an unknown value
		if l.Own && !group.site.Test {
			for _, in := range group.instrs {
				l.noteBinding(in)
			}
		}
		return
	}
	b.markLive(group.instrs)
	b.fn.Blocks = []ir.Block{{Instrs: append(b.instrs(group.instrs), ir.Instr{Op: ir.Return})}}
	l.funcs = append(l.funcs, b.fn)
	if group.variable == nil {
		return
	}
	if w := b.writersOf(group.key); w != nil {
		// The initializer runs first.
		w.Stores = append([]string{b.fn.Name}, slices.DeleteFunc(w.Stores, func(name string) bool { return name == b.fn.Name })...)
	}
}

// isWiring reports whether v is a function, or an object that another variable points to.
func isWiring(v ssa.Value) bool {
	switch v.Type().Underlying().(type) {
	case *types.Signature:
		return true
	case *types.Pointer:
		if load, ok := v.(*ssa.UnOp); ok {
			_, variable := load.X.(*ssa.Global)
			return variable
		}
	}
	return false
}

// An initGroup is a part of the package initializer.
type initGroup struct {
	key      string
	site     trace.Site
	variable *ssa.Global // nil for calls whose results no variable keeps
	instrs   []ssa.Instruction
}

// groupInitializers returns, for each variable, the instructions of the package
// initializer that are connected to a store to it. Each call that is left over,
// as in var _ = f(), starts a group of its own.
func (l *lowerer) groupInitializers(init *ssa.Function) []*initGroup {
	groupOf := map[ssa.Instruction]*initGroup{}
	byVariable := map[*ssa.Global]*initGroup{}
	var groups []*initGroup
	var join func(ssa.Instruction, *initGroup)
	join = func(in ssa.Instruction, group *initGroup) {
		if groupOf[in] != nil {
			return
		}
		groupOf[in] = group
		for _, operand := range in.Operands(nil) {
			if def, ok := (*operand).(ssa.Instruction); ok {
				join(def, group)
			}
		}
		if v, ok := in.(ssa.Value); ok && v.Referrers() != nil {
			for _, use := range *v.Referrers() {
				join(use, group)
			}
		}
	}
	var all []ssa.Instruction
	for _, block := range init.Blocks {
		all = append(all, block.Instrs...)
	}
	for _, in := range all {
		store, ok := in.(*ssa.Store)
		if !ok {
			continue
		}
		if variable, ok := baseOf(store.Addr).(*ssa.Global); ok && groupOf[in] == nil {
			if byVariable[variable] == nil {
				byVariable[variable] = &initGroup{key: globalName(variable), site: l.site(variable.Pos(), variable.Name()), variable: variable}
				groups = append(groups, byVariable[variable])
			}
			join(in, byVariable[variable])
		}
	}
	count := map[string]int{} // those of test files are numbered apart
	for _, in := range all {
		if _, calls := in.(*ssa.Call); calls && groupOf[in] == nil {
			name := "_"
			if l.inTest(in.Pos()) {
				name = "_test"
			}
			count[name]++
			group := &initGroup{key: fmt.Sprintf("%s:%s#%d", l.Pkg.Path(), name, count[name]), site: l.site(in.Pos(), "_")}
			groups = append(groups, group)
			join(in, group)
		}
	}
	for _, in := range all {
		// The only branches are those of && and ||. Their phis stay unknown.
		if _, branches := in.(*ssa.If); !branches && groupOf[in] != nil {
			groupOf[in].instrs = append(groupOf[in].instrs, in)
		}
	}
	return groups
}

// variables gives every package variable its entry: one that nothing writes is
// known to be zero.
func (l *lowerer) variables() {
	for _, name := range l.Pkg.Scope().Names() {
		v, ok := l.Pkg.Scope().Lookup(name).(*types.Var)
		if !ok || l.inTest(v.Pos()) {
			continue
		}
		key := objectName(v)
		if l.writers[key] == nil {
			l.writers[key] = &ir.Writers{Key: key}
		}
		if l.isLibrarysStruct(v.Type()) {
			l.writers[key].Site = l.site(v.Pos(), name)
		}
	}
}
