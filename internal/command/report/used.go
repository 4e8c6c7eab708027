package report

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// This file finds the packages and the functions that the programs of a run use.

// linked returns the ids of the programs, and of all the packages that they import.
func linked(parts []*part) map[string]bool {
	units, all := map[string]unit{}, map[string]bool{}
	var visit func(id string)
	visit = func(id string) {
		if !all[id] {
			all[id] = true
			for _, imported := range units[id].imports {
				visit(imported)
			}
		}
	}
	for _, p := range parts {
		units[p.unit.id] = p.unit
	}
	for id, u := range units {
		if u.main && u.named {
			visit(id)
		}
	}
	return all
}

// nameID identifies a name of a summary's in every program of a run.
func nameID(prog program, name string) string { return prog.Namespace(ir.PackageOf(name)) + name }

// A use is a function's mention of another, or of the method of an interface.
type use struct {
	name string
	site string // of a call through an interface; see siteID
}

// atStart stands for what runs before main, and for main.
const atStart = ""

// usesOf returns the uses of each declared function, with those of its literals.
func usesOf(prog program, unit *ir.Unit) map[string][]use {
	all := map[string][]use{}
	declared := func(name string) string {
		name, _, _ = strings.Cut(name, "$")
		return nameID(prog, name)
	}
	for _, fn := range unit.Funcs {
		from := declared(fn.Name)
		if ir.IsInitializer(fn.Name) || strings.Contains(fn.Name, "$init$") || fn.Name == fn.Site.Pkg+":main" {
			all[atStart] = append(all[atStart], use{name: from})
		}
		for name := range fn.Callees() {
			if u := (use{name: declared(name)}); u.name != from && !slices.Contains(all[from], u) {
				all[from] = append(all[from], u)
			}
		}
		for in := range fn.Instrs() {
			if in.Op == ir.Invoke {
				all[from] = append(all[from], use{nameID(prog, in.Name), siteID(prog, fn.SiteAt(in.At))})
			}
		}
	}
	return all
}

// callGraph joins the uses of a program's parts, and leads from each method of an interface to those behind it.
func callGraph(parts []*part) map[string][]use {
	graph, own, methods := map[string][]use{}, map[string]bool{}, map[string][]string{}
	for _, p := range parts {
		own[p.wiring.pkg] = true
		for name, uses := range p.wiring.uses {
			if graph[name] = append(graph[name], uses...); !strings.HasSuffix(name, ":"+ir.BaseName(name)) {
				methods[ir.BaseName(name)] = append(methods[ir.BaseName(name)], name)
			}
		}
	}
	for _, p := range parts {
		for method, targets := range p.wiring.targets {
			if slices.Contains(targets, ir.AnyMethod) || slices.Contains(targets, ir.AnyOwnMethod) {
				targets = slices.Concat(targets, methods[ir.BaseName(method)])
			}
			graph[method] = append(graph[method], mapped(targets, func(name string) use { return use{name: name} })...)
			if !own[ir.PackageOf(method)] {
				graph[atStart] = append(graph[atStart], use{name: method}) // a library calls it
			}
		}
	}
	return graph
}

// usedFunctions returns, for each debt, the functions that a program may come to without having paid it.
func usedFunctions(parts []*part) map[trace.Debt]map[string]bool {
	graph, limited, bare := callGraph(parts), map[string]bool{}, map[string]bool{}
	for _, p := range parts {
		for _, site := range p.wiring.limited {
			limited[site] = true
		}
		for _, d := range p.wiring.dispatches {
			bare[d.site] = bare[d.site] || d.bare
		}
	}
	reach := func(follows func(use) bool) map[string]bool {
		used := map[string]bool{atStart: true}
		for queue := []string{atStart}; len(queue) > 0; queue = queue[1:] {
			for _, u := range graph[queue[0]] {
				if !used[u.name] && follows(u) {
					used[u.name], queue = true, append(queue, u.name)
				}
			}
		}
		return used
	}
	return map[trace.Debt]map[string]bool{
		trace.OwedClient:   reach(func(use) bool { return true }),
		trace.OwedDeadline: reach(func(u use) bool { return !limited[u.site] || bare[u.site] }),
	}
}
