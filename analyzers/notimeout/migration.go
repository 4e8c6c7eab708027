package notimeout

import (
	"slices"

	"github.com/resilint/resilint/internal/trace"
)

// migrations has the paths to the changes of a schema, by the function that makes them.
type migrations map[function][]trace.Path

type function struct{ pkg, name string }

func functionOf(call *trace.Call) function {
	own := call.Path.LastOwn()
	return function{own.Pkg, own.Func}
}

// callers returns the path to the function that makes a call.
func callers(call *trace.Call) trace.Path {
	return call.Path[:max(slices.Index(call.Path, call.Path.LastOwn()), 0)]
}

func migrationsOf(t *trace.Trace) migrations {
	all := migrations{}
	for _, call := range t.Calls() {
		if call.Exchange.Extent == trace.Schema {
			all[functionOf(call)] = append(all[functionOf(call)], callers(call))
		}
	}
	return all
}

// has reports whether a call changes a schema, or writes in the same run of a function that does.
func (m migrations) has(call *trace.Call) bool {
	writes := call.Protocol == trace.SQL && !call.Exchange.ReadOnly && !call.Exchange.Paces
	return writes && !call.OnRequest && slices.ContainsFunc(m[functionOf(call)], func(p trace.Path) bool { return slices.Equal(p, callers(call)) })
}

// minSteps is how many functions that change a schema make a table of migrations.
const minSteps = 3

// tabledStatements returns those of the tables of migrations, of which some steps only move data.
// Such a table shows as one call that leads to many functions.
func tabledStatements(t *trace.Trace) map[*trace.Call]bool {
	tabled := map[*trace.Call]bool{}
	for _, entry := range t.Entries {
		steps := changingSteps(entry)
		if len(steps) == 0 {
			continue
		}
		for _, call := range entry.Calls {
			tabled[call] = mayMigrate(call) && slices.ContainsFunc(callers(call), func(site trace.Site) bool { return len(steps[site]) >= minSteps })
		}
	}
	return tabled
}

// changingSteps returns, for each call on the way to a change of a schema, the functions of the user's that it calls for that.
func changingSteps(entry *trace.Entry) map[trace.Site][]function {
	steps := map[trace.Site][]function{}
	for _, call := range entry.Calls {
		if call.Exchange.Extent != trace.Schema || !mayMigrate(call) {
			continue
		}
		for i, site := range callers(call) {
			next := call.Path[i+1]
			if step := (function{next.Pkg, next.Func}); next.Own && !slices.Contains(steps[site], step) {
				steps[site] = append(steps[site], step)
			}
		}
	}
	return steps
}

// mayMigrate reports whether a call is a statement that no request waits for and no schedule repeats.
func mayMigrate(call *trace.Call) bool {
	return call.Protocol == trace.SQL && !call.OnRequest && !slices.ContainsFunc(call.Rehearsals, func(r trace.Rehearsal) bool { return r.Outcome == trace.Polls })
}
