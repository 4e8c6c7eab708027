package lower

import (
	"slices"
	"sync"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// registrations returns what the initializers of a unit add to the tables of the user's.
func registrations(unit *ir.Unit, imports *ir.Program) (all []ir.Registration) {
	programs := []*ir.Program{ir.NewProgram(unit), imports}
	for _, init := range unit.Funcs {
		if !ir.IsInitializer(init.Name) || !init.Site.Own {
			continue
		}
		for _, key := range tablesOf(init, programs) {
			if ir.PackageOf(key) != init.Site.Pkg {
				all = append(all, ir.Registration{Key: key, By: init.Name})
			}
		}
		for _, helper := range helpersOf(init, programs, caps.Registrars) {
			for _, key := range tablesOf(helper, programs) {
				all = append(all, ir.Registration{Key: key, By: init.Name, Through: helper.Name})
			}
		}
	}
	read := sync.OnceValue(func() map[string]bool { return variablesOf(unit, imports) })
	for i, r := range all {
		all[i].Nests = ir.PackageOf(r.Key) != ir.PackageOf(r.By) && read()[r.Key]
	}
	return all
}

// variablesOf returns those that the user's functions use on behalf of a unit, once it is initialized.
func variablesOf(unit *ir.Unit, imports *ir.Program) map[string]bool {
	keys, seen := map[string]bool{}, map[string]bool{}
	queue := slices.DeleteFunc(slices.Clone(unit.Funcs), func(fn *ir.Func) bool { return ir.IsInitializer(fn.Name) })
	for ; len(queue) > 0; queue = queue[1:] {
		uses := queue[0].Uses()
		for _, key := range uses.Keys {
			keys[key] = true
		}
		for _, name := range uses.Funcs {
			if callee := imports.Header(name); callee != nil && callee.Site.Own && !seen[name] {
				seen[name], queue = true, append(queue, callee)
			}
		}
	}
	return keys
}

// helpersOf returns the user's functions to which fn hands an object or a function, and those that they hand one to.
func helpersOf(fn *ir.Func, programs []*ir.Program, depth int) (helpers []*ir.Func) {
	for in := range fn.Instrs() {
		if depth == 0 || in.Op != ir.Call || !slices.ContainsFunc([]byte(in.In), func(class byte) bool { return !ir.Class(class).Scalar() }) {
			continue
		}
		for _, p := range programs {
			if callee := p.Header(in.Name); callee != nil && callee.Site.Own && !slices.Contains(helpers, callee) {
				helpers = slices.Concat(helpers, []*ir.Func{callee}, helpersOf(p.Func(in.Name), programs, depth-1))
			}
		}
	}
	return helpers
}

// tablesOf returns the package variables that fn adds to: the lists and maps that it assigns, and all whose contents it changes.
func tablesOf(fn *ir.Func, programs []*ir.Program) (keys []string) {
	for _, c := range fn.Consts {
		adds := func(p *ir.Program) bool {
			w := p.Writers(c.Text)
			return w != nil && (slices.Contains(w.Tweaks, fn.Name) || c.Class.Collection() && slices.Contains(w.Stores, fn.Name))
		}
		if c.Kind == ir.GlobalConst && slices.ContainsFunc(programs, adds) {
			keys = append(keys, c.Text)
		}
	}
	return keys
}
