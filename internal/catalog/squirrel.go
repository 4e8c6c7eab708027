package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A builder keeps its parts by reflection, so its source does not show what it runs on.
const (
	squirrelPath = "github.com/Masterminds/squirrel"
	runnerField  = "<runner>"
)

var squirrel = library{
	paths: []string{squirrelPath}, network: true,
	funcs: rows{
		"*":                                   pure,
		"Select Insert Replace Update Delete": builds(func(c *call) value { return squirrelBuilder(c, abs.Zero) }),
		"*.RunWith":                           builds(func(c *call) value { return squirrelBuilder(c, c.Arg(1)) }),
		// A cache prepares each statement under the context that it then runs with.
		"WrapStdSql WrapStdSqlCtx NewStmtCache NewStmtCacher NewStmtCacheProxy": builds(passes(0)),
		"ExecWith QueryWith QueryRowWith ExecContextWith QueryContextWith QueryRowContextWith": talks(func(c *call) value {
			return squirrelRun(c, strings.TrimSuffix(ir.BaseName(c.Name), "With"), c.Arg(len(c.Args)-2), c.Last())
		}),
		"RowScanner.Scan Row.Scan":   sqlRows["Row.Scan Row.StructScan Row.MapScan"],
		"DBProxyBeginner.Begin":      talks(beginsTransaction),
		"*.Prepare *.PrepareContext": talks(derivesHandle),
	},
	rest: func(name string, _ ir.Classes) (row, bool) {
		owner, method, _ := strings.Cut(name, ".")
		isBuilder := strings.Contains(owner, "Builder")
		switch verb := strings.TrimSuffix(method, "Context"); {
		case isBuilder && verb == "Scan":
			return talks(squirrelScan), true
		case verb != "Exec" && verb != "Query" && verb != "QueryRow":
			return builds(squirrelStep), isBuilder && !strings.HasSuffix(method, "Sql")
		case isBuilder:
			return talks(func(c *call) value { return squirrelRun(c, method, c.Get(c.Arg(0), runnerField), c.Arg(0)) }), true
		case verb == "QueryRow":
			return talks(queryRow), true
		}
		return talks(func(c *call) value { return c.Answer(query(c, c.Arg(0), false)) }), true
	},
	globals: map[string]effects.Model{"StatementBuilder": func(c *call) value { return squirrelBuilder(c, abs.Zero) }},
}

// squirrelBuilder returns a builder that differs by the call and its arguments. That tells a retry from a new statement.
func squirrelBuilder(c *call, runner value) value {
	return c.Load(c.NewWith(squirrelPath+":Builder", fields{runnerField: runner, contentField: c.Computed(ir.Other, c.Args...)}))
}

func squirrelStep(c *call) value { return squirrelBuilder(c, c.Get(c.Arg(0), runnerField)) }

// squirrelRun has a runner, which may be the user's wrapper of a handle, run a builder's statement.
func squirrelRun(c *call, method string, runner, builder value) value {
	args, in := []value{abs.Or(runner, c.Make.Unknown(ir.Interface))}, "I"
	if ctx := c.ArgOf(ir.Context); ctx != nil {
		args, in = append(args, ctx), "Ic"
	}
	out := "Ie"
	if strings.HasPrefix(method, "QueryRow") {
		out = "I"
	}
	return c.Invoke(squirrelPath+":Runner."+method, in+"sl:"+out, append(args, c.Computed(ir.String, builder), abs.Zero)...)
}

func squirrelScan(c *call) value {
	row := squirrelRun(c, strings.Replace(ir.BaseName(c.Name), "Scan", "QueryRow", 1), c.Get(c.Arg(0), runnerField), c.Arg(0))
	c.Decode(c.Last(), c.Make.Reply(ir.Other))
	return abs.Classed(c.Get(row, errField), ir.Error)
}
