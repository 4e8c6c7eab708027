package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A gorm.DB keeps its context and the database/sql handle that it runs on. Each
// step of a chain returns a copy.
const (
	gormPath         = "gorm.io/gorm"
	sqlHandleField   = "<sql handle>"
	gormHookedField  = "<callbacks>"
	gormFreeField    = "<any SQL>"
	gormBeginField   = "DefaultTransactionTimeout"
	gormTimeoutField = "DefaultContextTimeout"
	// gormUnlimitedField of the handle says that Open was given no limit. Code that is not seen is taken to add none.
	gormUnlimitedField = "<no default limit>"
)

var gorm = library{
	paths: []string{gormPath}, network: true,
	funcs: rows{
		"*": unlisted,
		"Statement.* DB.AddError DB.SetupJoinTable Config.* Dialector.* Plugin.* *.Replace *.Remove ErrorTranslator.* DeletedAt.*": plain,
		"Migrator.DataTypeOf Migrator.FullDataTypeOf Migrator.GetTypeAliases":                                                      plain,
		"*.QueryRowContext":         notModelled,
		"DB.Migrator":               builds(passes(0)),
		"DB.AutoMigrate Migrator.*": talks(gormMigrates),
		"DB.Commit DB.Rollback": talks(func(c *call) value {
			return gormResult(c, endTransaction(c, c.Get(c.Arg(0), sqlHandleField), c.Get(c.Arg(0), beginField)))
		}),
		"DB.Begin": talks(func(c *call) value {
			gormBegins(c)
			tx := gormFinish(c, false)
			c.Set(tx, beginField, gormContext(c, c.Arg(0)))
			return tx
		}),
		"Expr":           pure,
		"Open":           talks(gormOpen),
		"G":              builds(passes(0)),
		"DB.DB":          builds(gets(sqlHandleField)),
		"DB.WithContext": builds(func(c *call) value { return withContext(c, c.Arg(0), c.Arg(1)) }),
		"DB.Session": builds(func(c *call) value {
			db := withContext(c, c.Arg(0), abs.Or(c.Get(c.Arg(1), "Context"), c.Get(c.Arg(0), effects.ContextField)))
			c.Set(db, "DryRun", abs.Or(c.Get(c.Arg(1), "DryRun"), c.Get(db, "DryRun")))
			return db
		}),
		"DB.Scopes": acts(gormScopes),
		// A callback may set a deadline on every statement.
		"DB.Use DB.Callback": builds(func(c *call) value {
			if len(c.Args) == 1 || c.IsUsers(c.Arg(1)) || abs.IsUnknown(c.Arg(1)) {
				c.Set(c.Get(c.Arg(0), sqlHandleField), gormHookedField, gormNote)
			}
			return nil
		}),

		"*.First *.Take *.Last": talks(func(c *call) value { return gormFinish(c, true) }),
		"*.Find *.Scan *.Pluck *.Count *.FirstOrInit *.FirstOrCreate *.FindInBatches *.Rows *.Create *.CreateInBatches *.Save " +
			"*.Update *.Updates *.UpdateColumn *.UpdateColumns *.Delete *.Exec DB.SavePoint DB.RollbackTo Association.Append Association.Replace Association.Clear": talks(func(c *call) value {
			return gormFinish(c, false)
		}),
		"*.Row": talks(func(c *call) value { return c.NewWith("database/sql:Row", fields{errField: gormQuery(c, false)}) }),
		"DB.Transaction DB.Connection": talks(func(c *call) value {
			gormBegins(c)
			err := gormQuery(c, false)
			return c.If(abs.Failed(err), always(err), func() value {
				tx := c.Clone(c.Arg(0))
				if ir.BaseName(c.Name) == "Transaction" {
					c.Set(tx, beginField, gormContext(c, c.Arg(0)))
				}
				return c.Apply(c.Arg(1), "p:e", tx)
			})
		}),
		"DB.ToSQL": does(func(c *call) value {
			dry := c.Clone(c.Arg(0))
			c.Set(dry, "DryRun", abs.True)
			c.Apply(c.Arg(1), "p:p", dry)
			return nil
		}),
		"*.Model *.Table *.Where *.Not *.Or *.Select *.Omit *.Distinct *.Joins *.InnerJoins *.Preload *.Group *.Having *.Order *.Limit *.Offset " +
			"*.Attrs *.Assign *.Unscoped *.MapColumns *.Scopes DB.Debug DB.Association": builds(narrowed),
		"*.Clauses *.Raw DB.Set": builds(func(c *call) value {
			db := narrowed(c)
			c.Set(db, gormFreeField, abs.True)
			return db
		}),
	},
}

var gormDrivers = library{
	paths: []string{"gorm.io/driver/postgres", "gorm.io/driver/mysql", "gorm.io/driver/sqlserver", "gorm.io/driver/sqlite", "github.com/glebarez/sqlite"},
	funcs: rows{
		"*":    plain,
		"Open": builds(func(c *call) value { return gormDialector(c, c.Arg(0)) }),
		"New": builds(func(c *call) value {
			if conn := c.Get(c.Arg(0), "Conn"); abs.IsSet(conn) {
				return abs.Concrete(conn)
			}
			return gormDialector(c, c.Get(c.Arg(0), "DSN"))
		}),
	},
}

// These plugins only trace and count statements.
var gormTracing = library{
	paths: []string{"gorm.io/plugin/opentelemetry/...", "gorm.io/plugin/prometheus", "github.com/uptrace/opentelemetry-go-extra/otelgorm"}, plain: true,
	funcs: rows{"*": pure, "New NewPlugin": builds(func(c *call) value { return c.New(gormPath + ":Plugin") })},
}

var gormMigrator = library{
	paths: []string{gormPath + "/migrator"}, plain: true,
	funcs: rows{"*": pure, "Migrator.*": notModelled, "Migrator.DataTypeOf Migrator.FullDataTypeOf Migrator.BuildIndexOptions Migrator.RunWithValue": plain},
}

var gormHelpers = library{paths: []string{gormPath + "/...", "gorm.io/datatypes"}, plain: true, funcs: rows{"*": pure}}

// gormDialector returns the handle that a driver opens. The Postgres one runs on pgx.
func gormDialector(c *call, dsn value) value {
	driver := strings.Replace(ir.PackageOf(c.Name), "postgres", "pgx", 1)
	return c.NewWith(sqlDBType, fields{driverField: abs.Text(driver), dsnField: dsn})
}

func gormOpen(c *call) value {
	ctx := c.Contexts.None()
	if isRemote(c, abs.Texts(c.Get(c.Arg(0), driverField))) {
		ctx = c.Contexts.Unless(ctx, nil, gormTimeoutField)
	}
	db := c.NewWith(gormPath+":DB", fields{sqlHandleField: c.Arg(0), effects.ContextField: ctx})
	for _, config := range c.Elements(c.Arg(1)) {
		for _, field := range []string{gormTimeoutField, gormBeginField, "DisableAutomaticPing", "DryRun"} {
			// A config that is not seen may as well have no limit.
			if v := c.Get(config, field); abs.IsUnknown(v) && !c.Seen(config) {
				c.Set(c.Arg(0), gormHookedField, gormNote)
			} else if abs.IsSet(v) {
				c.Set(db, field, v)
			}
		}
	}
	if !anySet(c, db, gormTimeoutField, gormBeginField) {
		c.Set(c.Arg(0), gormUnlimitedField, gormNote)
	}
	if abs.IsSet(c.Get(db, "DisableAutomaticPing")) {
		return db
	}
	// The ping gets no context and cannot be given one, but the DSN may limit it.
	return abs.Results(db, gormStatement(c, c.Arg(0), c.Make.Unknown(ir.Context), nil, false))
}

func gormScopes(c *call) value {
	db := c.Arg(0)
	for _, scope := range c.Elements(c.Arg(1)) {
		if abs.IsFunc(scope) {
			db = c.Apply(scope, "p:p", db)
		}
	}
	return db
}

// gormBegins has a transaction on a DB without a context lack one of its own, which its statements then share.
func gormBegins(c *call) {
	if db := c.Arg(0); !abs.IsSet(c.Get(db, beginField)) && c.Contexts.IsNone(requestContext(c, db)) {
		c.Args = append([]value{withContext(c, db, c.Contexts.None())}, c.Args[1:]...)
	}
}

// gormFinish runs a statement. The generic API returns its error, the other a DB that holds it.
func gormFinish(c *call, oneRow bool) value { return gormResult(c, gormQuery(c, oneRow)) }

func gormResult(c *call, err value) value {
	if c.Out != "p" {
		return c.Answer(err)
	}
	db := c.Clone(c.Arg(0))
	c.Set(db, "Error", err)
	c.Set(db, "RowsAffected", c.Make.Reply(ir.Int))
	return db
}

// gormMigrates reads or changes the schema, by statements that have the context of the DB.
func gormMigrates(c *call) value {
	return c.Answer(c.Each(c.Arg(0), func(db value) value {
		return queryOn(c, c.Get(db, sqlHandleField), gormContext(c, db), dataArgs(c), false, effort{extent: trace.Schema})
	}))
}

// gormReaders are the methods whose first argument is only a destination.
var gormReaders = []string{"First", "Take", "Last", "Find", "Scan", "Count", "FirstOrInit", "FindInBatches"}

func gormQuery(c *call, oneRow bool) value {
	payload := dataArgs(c)
	if slices.Contains(gormReaders, ir.BaseName(c.Name)) && len(payload) > 0 && !c.In.Has(ir.Context) {
		defer c.Decode(payload[0], c.Make.Reply(ir.Other))
		payload = payload[1:]
	}
	err := c.Each(c.Arg(0), func(db value) value {
		if dry, known := abs.Known(c.Get(db, "DryRun")); dry && known {
			return abs.Zero
		}
		return gormStatement(c, c.Get(db, sqlHandleField), gormContext(c, db), append(payload, c.Get(db, contentField)), oneRow)
	})
	return absentAs(c, abs.Sentinel(gormPath+":ErrRecordNotFound"), err)
}

// absentAs returns err, or a library's own error in place of sql.ErrNoRows.
func absentAs(c *call, sentinel, err value) value {
	if absent, known := abs.Known(c.Errors.Is(err, abs.Sentinel("database/sql:ErrNoRows"))); absent && known {
		return sentinel
	}
	return err
}

func gormContext(c *call, db value) value {
	ctx := c.ArgOf(ir.Context)
	if ctx == nil {
		ctx = requestContext(c, db)
	}
	field := gormTimeoutField
	// A transaction within another is a statement that sets a savepoint.
	if name := ir.BaseName(c.Name); name == "Begin" || name == "Transaction" && !abs.IsSet(c.Get(db, beginField)) {
		field = gormBeginField
	}
	d := c.Get(db, field)
	switch lost := !c.Seen(db) && abs.IsUnknown(d); {
	case lost && !gormNotes(c, db, gormUnlimitedField):
		return c.Contexts.ThroughClient(ctx, db, field)
	case !lost && abs.IsSet(d):
		return defaultLimit(c, ctx, d)
	case gormNotes(c, db, gormHookedField):
		return c.Contexts.Obscure(ctx)
	}
	return ctx
}

// gormNote is a text, which unlike a flag is still there after code that is not seen has had the handle.
const gormNote = abs.Text("yes")

func gormNotes(c *call, db value, field string) bool {
	return slices.Contains(abs.Alternatives(c.Get(db, sqlHandleField, field)), value(gormNote))
}

var gormEfforts = byName(map[string]effort{"First Take Last Find Count Pluck": briefRead, "Create Save": {brief: true}})

func gormStatement(c *call, handle, ctx value, payload []value, oneRow bool) value {
	var e effort
	if c.Get(c.Arg(0), gormFreeField) != abs.True {
		e = gormEfforts[ir.BaseName(c.Name)]
	}
	return queryOn(c, handle, ctx, payload, oneRow, e)
}
