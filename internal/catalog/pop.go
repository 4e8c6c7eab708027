package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A pop.Connection keeps its context and the database/sql handle that it runs on. A Query
// is a copy of it.
const popPath = "github.com/gobuffalo/pop/v6"

var pop = library{
	paths: []string{popPath}, network: true, versioned: true,
	funcs: rows{
		"*": unlisted,
		"Model.* ConnectionDetails.* Paginator.* Migrations.* NewModel NewFileMigrator NewMigrationBox MigrationContent LoadConfigFile LoadFrom AddLookupPaths": plain,
		"NewConnection": builds(func(c *call) value {
			return popConnection(c, abs.Or(c.Get(c.Arg(0), "Driver"), c.Get(c.Arg(0), "Dialect")), c.Get(c.Arg(0), "URL"))
		}),
		// It only opens a pool, but for asking CockroachDB its version.
		"Connect Connection.Open": talks(func(c *call) value {
			return c.Answer(unknownExchange(c, trace.Conditional), popConnection(c, abs.Zero, c.Make.Setting(ir.String)))
		}),
		"Connection.WithContext": builds(func(c *call) value { return popUnder(c, c.Arg(1)) }),
		"Connection.Context":     does(func(c *call) value { return requestContext(c, c.Arg(0)) }),
		"*.Scope":                acts(func(c *call) value { return c.Apply(c.Arg(1), "p:p", c.Arg(0)) }),
		"Q *.Q *.BelongsTo *.BelongsToAs *.BelongsToThrough *.Select *.Paginate *.PaginateFromParams *.RawQuery *.Eager *.EagerPreload *.Where *.Order *.Limit " +
			"*.GroupBy *.Having *.Join *.LeftJoin *.RightJoin *.LeftOuterJoin *.RightOuterJoin *.InnerJoin": builds(narrowed),
		"*.Find *.First *.Last *.Reload": talks(func(c *call) value { return popQuery(c, true) }),
		"*.All *.Load *.Exists *.Count *.CountByField Query.Exec Query.ExecWithCount *.Save *.Create *.Update *.UpdateColumns *.UpdateQuery *.Destroy *.Delete " +
			"*.ValidateAndSave *.ValidateAndCreate *.ValidateAndUpdate": talks(func(c *call) value { return c.Answer(popQuery(c, false)) }),
		"Connection.Transaction Connection.Rollback": talks(func(c *call) value {
			err := popQuery(c, false)
			return c.If(abs.Failed(err), always(err), func() value { return c.Apply(c.Arg(1), "p:e", c.Arg(0)) })
		}),
		"Connection.NewTransaction Connection.NewTransactionContext Connection.NewTransactionContextOptions": talks(func(c *call) value {
			return c.Answer(popQuery(c, false), popUnder(c, popContext(c, c.Arg(0))))
		}),
	},
}

// popConnection returns a connection for a dialect or a driver. Its Postgres runs on pgx.
func popConnection(c *call, driver, dsn value) value {
	if name, _ := abs.TextOf(driver); strings.HasPrefix(name, "postgres") {
		driver = abs.Text("pgx")
	} else if name == "" {
		driver = abs.Text("pgx") // SQLite needs a build tag, so a dialect that is not seen is taken for a remote one
	}
	handle := c.NewWith(sqlDBType, fields{driverField: driver, dsnField: dsn})
	return c.NewWith(popPath+":Connection", fields{sqlHandleField: handle, effects.ContextField: c.Contexts.None()})
}

// popUnder returns a copy of the receiver that has a context.
func popUnder(c *call, ctx value) value {
	return c.NewWith(popPath+":Connection", fields{sqlHandleField: c.Get(c.Arg(0), sqlHandleField), effects.ContextField: ctx})
}

func popContext(c *call, connection value) value {
	if ctx := c.ArgOf(ir.Context); ctx != nil {
		return ctx
	}
	ctx := requestContext(c, connection)
	// An older Postgres dialect leaves the context out of an INSERT whose key the database chooses.
	if name := ir.BaseName(c.Name); (strings.HasSuffix(name, "Create") || strings.HasSuffix(name, "Save")) && c.Contexts.HasDeadline(ctx) && olderThan(c, popPath, "v6.1.2") {
		return c.Contexts.Obscure(c.Contexts.Deafen(ctx))
	}
	return ctx
}

// popQuery runs a statement, which fills in the model that it is given.
func popQuery(c *call, oneRow bool) value {
	return ormQuery(c, oneRow || ir.BaseName(c.Name) == "All", func(connection value, sent []value) value {
		return queryOn(c, c.Get(connection, sqlHandleField), popContext(c, connection), sent, oneRow, effort{})
	})
}
