package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// The code that ent generates and its drivers are read from their source, down to database/sql.
// These rows are for a driver whose making is out of sight.
var entDialect = library{
	paths: []string{"entgo.io/ent/dialect"}, network: true,
	funcs: rows{
		"*":                            plain,
		"Debug DebugWithContext NopTx": builds(passes(0)),
		"*.Exec *.Query": talks(func(c *call) value {
			err := query(c, c.Arg(0), false)
			c.Decode(c.Last(), c.Make.Reply(ir.Other))
			return err
		}),
		"*.Tx *.BeginTx": talks(beginsTransaction),
		"*.Commit *.Rollback": talks(func(c *call) value {
			if c.IsUsers(c.Arg(0)) {
				return abs.Zero // a driver that has been through NopTx
			}
			// This is ent ending a transaction that the same call has begun, and that is judged there.
			if begun := c.Get(c.Arg(0), beginField); c.ByThirdParty() && (begun == abs.Zero || abs.IsUnknown(begun)) && abs.MarksOf(begun)&abs.Callers == 0 {
				return c.Make.Reply(ir.Error)
			}
			return endsTransaction.model(c)
		}),
	},
}

// entGraph stands in for the builder of statements, which is vast, and hands each to the driver.
var entGraph = library{
	paths: []string{"entgo.io/ent/dialect/sql/sqlgraph"}, network: true, plain: true,
	funcs: rows{
		"*":                                pure,
		"QueryNodes CountNodes QueryEdges": entStatement("Query"),
		"CreateNode BatchCreate UpdateNode UpdateNodes DeleteNodes": entStatement("Exec"),
	},
}

func entStatement(method string) row {
	return talks(func(c *call) value {
		spec := c.Arg(2)
		destination := abs.Box("*database/sql:Result", c.NewLike("", abs.Zero))
		if method == "Query" {
			destination = abs.Box("*entgo.io/ent/dialect/sql:Rows", c.New("entgo.io/ent/dialect/sql:Rows"))
		}
		args := abs.Box(":[]any", c.Make.Slice(c.Computed(ir.Other, spec)))
		err := c.Invoke("entgo.io/ent/dialect:Driver."+method, "IcsII:e", c.Arg(1), c.Arg(0), c.Computed(ir.String, spec), args, destination)
		for _, callback := range []string{"ScanValues", "Assign"} {
			c.Release(c.Get(spec, callback))
		}
		return c.Answer(err)
	})
}
