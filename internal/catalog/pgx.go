package catalog

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const pgxConnType = "github.com/jackc/pgx/v5:Conn"

// As with database/sql, a transaction is the handle that it comes from.
var pgx = library{
	paths: []string{"github.com/jackc/pgx/v5/...", "github.com/jackc/pgx/v4/..."}, network: true,
	funcs: rows{
		"*":           unlisted,
		"ParseConfig": builds(pgxConfig),
		// A pool connects in the background.
		"New NewWithConfig":                        builds(pgxHandle),
		"Connect ConnectConfig ConnectWithOptions": talks(pgxConnect),
		"OpenDB OpenDBFromPool": builds(func(c *call) value {
			return c.NewWith(sqlDBType, fields{driverField: abs.Text("pgx"), dsnField: pgxDSN(c, c.Arg(0))})
		}),
		// These read the answers to a batch, under the context that sent it.
		"BatchResults.Exec BatchResults.Query BatchResults.QueryRow QueuedQuery.Exec QueuedQuery.Query QueuedQuery.QueryRow": plain,
		"AppendRows CollectRows CollectOneRow CollectExactlyOneRow":                                                          does(func(c *call) value { return c.Answer(c.Make.Reply(ir.Error)) }),
		"ForEachRow": acts(func(c *call) value {
			c.Decode(c.Arg(1), c.Make.Reply(ir.Other))
			c.Tasks.ForEachItem(func() { c.Apply(c.Arg(2), ":e") })
			return nil
		}),
		"*.RewriteQuery": plain,
		"*.Rollback":     cleansUp,
		"*.Exec *.Query *.Ping *.CopyFrom *.Prepare *.SendBatch *.Commit *.Deallocate *.DeallocateAll *.LoadType *.LoadTypes LargeObjects.*": talks(func(c *call) value { return withRows(c, pgxQuery(c, c.Arg(0), false)) }),
		"*.QueryRow": talks(func(c *call) value {
			return c.NewWith("github.com/jackc/pgx/v5:Row", fields{errField: pgxQuery(c, c.Arg(0), true)})
		}),
		"*.Begin *.BeginTx Pool.Acquire":          talks(func(c *call) value { return c.Answer(pgxQuery(c, c.Arg(0), false), c.Arg(0)) }),
		"*.Conn *.Hijack *.PgConn *.LargeObjects": builds(passes(0)),
		"BeginFunc BeginTxFunc":                   talks(func(c *call) value { return pgxWithin(c, c.Arg(1)) }),
		"Pool.AcquireFunc *.BeginFunc":            talks(func(c *call) value { return pgxWithin(c, c.Arg(0)) }),
		"Conn.WaitForNotification":                pgxWaits,
		"Row.Scan":                                does(scansRow),
		"Rows.Scan":                               does(scansRows),
		"Rows.Next":                               does(nextRow),
	},
	rest: func(name string, _ ir.Classes) (row, bool) { return plain, strings.HasPrefix(name, "RowTo") },
	globals: map[string]effects.Model{"ErrNoRows": func(c *call) value {
		return c.NewError(abs.Error{Text: "no rows in result set", Wraps: []value{abs.Sentinel("database/sql:ErrNoRows")}})
	}},
}

var pgconn = library{
	paths: []string{"github.com/jackc/pgx/v5/pgconn", "github.com/jackc/pgconn"}, network: true,
	funcs: rows{
		"*":                pure,
		"SafeToRetry":      computes(func(c *call) value { return failedAs(c, c.Arg(0), trace.Refused) }),
		"Timeout":          computes(func(c *call) value { return failedAs(c, c.Arg(0), trace.TimedOut) }),
		"PgError.SQLState": computes(gets("Code")),
		"ParseConfig":      builds(pgxConfig),
		"Connect ConnectConfig ConnectWithOptions":         talks(pgxConnect),
		"PgConn.WaitForNotification PgConn.ReceiveMessage": pgxWaits,
		"PgConn.Close":     plain,
		"PgConn.CheckConn": givesUp(time.Millisecond),
	},
	rest: func(name string, in ir.Classes) (row, bool) {
		if strings.HasPrefix(name, "PgConn.") && in.At(1) == ir.Context {
			return talks(func(c *call) value { return c.Answer(pgxQuery(c, c.Arg(0), false)) }), true
		}
		return unlisted, strings.HasPrefix(name, "ValidateConnect")
	},
}

var pgxHelpers = library{paths: []string{"github.com/jackc/puddle/...", "github.com/jackc/pgtype/...", "github.com/jackc/pgx/v5/pgtype/..."}, plain: true, funcs: rows{"*": plain}}

var connectLimit = regexp.MustCompile(`connect_timeout=[1-9]`)

func noRowsPgx(c *call) value {
	if strings.Contains(c.Name, "/v4") {
		return c.Global("github.com/jackc/pgx/v4:ErrNoRows")
	}
	return c.Global("github.com/jackc/pgx/v5:ErrNoRows")
}

var pgxWaits = talks(func(c *call) value {
	return c.Answer(errorOf(c, c.Perform(effects.Op{Protocol: trace.SQL, Context: c.Arg(1), LongLived: "it waits for a notification", Causes: lostCauses})))
})

func pgxConfig(c *call) value {
	config := c.NewLike("", c.Make.Setting(ir.Struct))
	c.Set(config, dsnField, c.Arg(0))
	return config
}

func pgxConnect(c *call) value {
	handle := pgxHandle(c)
	op := statement(c, handle, false)
	if dsn, whole := abs.TextOf(c.Arg(1)); !whole || connectLimit.MatchString(dsn) {
		op.Context = c.Contexts.Obscure(op.Context) // the DSN may have a connect_timeout
	}
	return c.Answer(errorOf(c, c.Perform(op)), handle)
}

func pgxHandle(c *call) value {
	dsn := c.Arg(1)
	if c.In.At(1) != ir.String {
		dsn = pgxDSN(c, dsn)
	}
	return c.NewWith(pgxConnType, fields{dsnField: dsn})
}

// pgxDSN returns what stands for the DSN of a config or a pool, with any
// statement_timeout that was added after parsing.
func pgxDSN(c *call, config value) value {
	for _, params := range []value{c.Get(config, "RuntimeParams"), c.Get(config, "ConnConfig", "RuntimeParams")} {
		if names, _, _ := c.Entries(params); slices.Contains(names, "statement_timeout") {
			return abs.Text("statement_timeout=")
		}
	}
	return c.Get(config, dsnField)
}

func pgxQuery(c *call, handle value, oneRow bool) value {
	op, e := statement(c, handle, oneRow), effortOf(c)
	op.Brief, op.ReadOnly, op.Extent = e.brief, e.readOnly, e.extent
	if strings.Contains(ir.BaseName(c.Name), "Begin") {
		op.Stage = effects.Begins
	}
	op.Pooled = trace.Fine // a pool has a size, and a connection runs one query at a time
	return statementError(c, c.Perform(op))
}

// pgxWithin takes a connection or begins a transaction, and calls the last argument with it.
func pgxWithin(c *call, handle value) value {
	err := pgxQuery(c, handle, false)
	return c.If(abs.Failed(err), always(err), func() value { return c.Apply(c.Last(), "I:e", handle) })
}
