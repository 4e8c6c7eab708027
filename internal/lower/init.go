package lower

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/internal/ir"
)

// maxInitializer is the number of instructions past which the initial value of
// a variable is a table of data that is not tracked.
const maxInitializer = 400

// maxTableSource is the size in bytes past which an initializer is not even built
// into SSA, unless it holds the user's functions.
const maxTableSource = 8 << 10

// withoutTables returns the type information with the initializers of large tables
// left out. They can be most of a package.
func (l *lowerer) withoutTables() *types.Info {
	info := *l.Info
	info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(init *types.Initializer) bool {
		if init.Rhs.End()-init.Rhs.Pos() <= maxTableSource {
			return false
		}
		for n := range ast.Preorder(init.Rhs) {
			if _, ok := n.(*ast.FuncLit); ok && l.Own {
				return false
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

// initializers splits the package initializer into one function for each
// variable, so that using one variable does not drag in the others.
func (l *lowerer) initializers(init *ssa.Function) {
	owners := map[*ssa.Function]*ssa.Global{}
	groups := groupByVariable(init)
	for _, group := range groups {
		for _, in := range group.instrs {
			for _, operand := range in.Operands(nil) {
				if anon, ok := (*operand).(*ssa.Function); ok && anon.Parent() == init {
					owners[anon] = group.variable
				}
			}
		}
	}
	// Literals are named after their variable, so that test files cannot renumber them.
	count := map[*ssa.Global]int{}
	for _, anon := range init.AnonFuncs {
		if owner := owners[anon]; owner != nil {
			count[owner]++
			l.names[anon] = fmt.Sprintf("%s$init$%d", globalName(owner), count[owner])
		}
	}
	for _, group := range groups {
		l.current = globalName(group.variable) + "$init"
		b := l.newBody(&ir.Func{Name: l.current, Site: l.site(group.variable.Pos(), group.variable.Name())})
		if len(group.instrs) > maxInitializer {
			b.noteStore(group.variable) // by a function without a summary, so to an unknown value
			continue
		}
		b.markLive(group.instrs)
		b.fn.Blocks = []ir.Block{{Instrs: append(b.instrs(group.instrs), ir.Instr{Op: ir.Return})}}
		l.funcs = append(l.funcs, b.fn)
		if w := b.writersOf(globalName(group.variable)); w != nil {
			// The initializer runs first.
			w.Stores = append([]string{b.fn.Name}, slices.DeleteFunc(w.Stores, func(name string) bool { return name == b.fn.Name })...)
		}
	}
	for _, anon := range init.AnonFuncs {
		decl := "_"
		if owner := owners[anon]; owner != nil {
			decl = owner.Name()
		}
		l.function(anon, decl)
	}
}

type initGroup struct {
	variable *ssa.Global
	instrs   []ssa.Instruction
}

// groupByVariable returns, for each variable, the instructions of the package
// initializer that are connected to a store to it.
func groupByVariable(init *ssa.Function) []*initGroup {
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
				byVariable[variable] = &initGroup{variable: variable}
				groups = append(groups, byVariable[variable])
			}
			join(in, byVariable[variable])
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
	for _, name := range l.pkg.Scope().Names() {
		v, ok := l.pkg.Scope().Lookup(name).(*types.Var)
		if !ok || l.inTest(v.Pos()) {
			continue
		}
		key := objectName(v)
		if l.writers[key] == nil {
			l.writers[key] = &ir.Writers{Key: key}
		}
		if l.class(v.Type()) == ir.Struct && l.Catalog.Covers(ir.PackageOf(TypeName(v.Type()))) {
			l.writers[key].Site = l.site(v.Pos(), name)
		}
	}
}
