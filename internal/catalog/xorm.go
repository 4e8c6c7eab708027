package catalog

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// An Engine keeps its database/sql handle and the context of its sessions, each of which is a copy of it.
const xormPath = "xorm.io/xorm"

var xorm = library{
	paths: []string{xormPath}, network: true,
	funcs: rows{
		"*": plain,
		"*.DBMetas *.DumpAll *.DumpAllToFile *.DumpTables *.DumpTablesToFile *.Import *.ImportFile": notModelled,
		"NewEngine NewEngineWithParams NewEngineWithDB NewEngineWithDialectAndDB": builds(func(c *call) value {
			return c.NewWith(xormPath+":Engine", fields{sqlHandleField: openDB(c)})
		}),
		"*.SetDefaultContext": sets(effects.ContextField),
		"*.Context": builds(func(c *call) value {
			session := c.Arg(0)
			if c.Name != xormPath+":Session.Context" {
				session = c.Clone(session)
			}
			c.Set(session, effects.ContextField, c.Arg(1))
			return session
		}),
		"*.NewSession *.Master *.Slave *.Engine *.BufferSize *.NoCache *.ContextCache *.NoCascade *.Cascade *.SQL *.NoAutoTime *.NoAutoCondition *.NoVersionCheck " +
			"*.Where *.And *.Or *.ID *.In *.NotIn *.Before *.After *.Charset *.StoreEngine *.Distinct *.Select *.Cols *.AllCols *.MustCols *.UseBool *.Omit " +
			"*.Nullable *.Incr *.Decr *.SetExpr *.Table *.Alias *.Limit *.Desc *.Asc *.OrderBy *.Prepare *.Join *.GroupBy *.Having *.Unscoped *.IndexHint " +
			"*.ForUpdate *.MustLogSQL": builds(narrowed),
		"*.Ping *.PingContext *.DBVersion *.IsTableEmpty *.IsTableExist *.Exec *.Query *.QueryString *.QuerySliceString *.QueryInterface *.Insert *.InsertOne " +
			"*.InsertMulti *.Update *.Delete *.Truncate *.Get *.GetOrError *.Exist *.Find *.FindAndCount *.Iterate *.Rows *.Count *.Sum *.SumInt *.Sums *.SumsInt " +
			"*.Begin *.Commit *.Rollback": talks(func(c *call) value { return c.Answer(xormQuery(c, effort{})) }),
		"*.Sync *.Sync2 *.SyncWithOptions *.CreateTable *.CreateTables *.CreateIndexes *.CreateUniques *.DropTable *.DropTables *.DropIndexes": talks(func(c *call) value {
			return c.Answer(xormQuery(c, effort{extent: trace.Schema}))
		}),
		"*.Transaction": talks(func(c *call) value {
			err := xormQuery(c, effort{})
			return c.If(abs.Failed(err), always(c.Answer(err)), func() value { return c.Apply(c.Arg(1), "p:Ie", c.Arg(0)) })
		}),
	},
}

// xormHelpers build statements and describe tables.
var xormHelpers = library{
	paths: []string{"xorm.io/builder", xormPath + "/schemas", xormPath + "/names", xormPath + "/log", xormPath + "/caches", xormPath + "/convert"},
	plain: true, funcs: rows{"*": pure},
}

// xormQuery runs a statement. Without a context, only the DSN can limit it.
func xormQuery(c *call, e effort) value {
	reads := slices.Contains([]string{"Get", "GetOrError", "Find", "FindAndCount"}, ir.BaseName(c.Name))
	return ormQuery(c, reads, func(session value, sent []value) value {
		ctx := c.ArgOf(ir.Context)
		if ctx == nil {
			ctx = abs.Classed(c.Get(session, effects.ContextField), ir.Context)
		}
		if ctx == abs.Zero {
			ctx = c.Contexts.ThroughClient(c.Contexts.None(), session, queryLimit)
		}
		return queryOn(c, c.Get(session, sqlHandleField), ctx, sent, false, e)
	})
}
