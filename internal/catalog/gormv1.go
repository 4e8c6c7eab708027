package catalog

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// The first gorm takes no context for a statement, so only its DSN can limit one.
const gormV1Path = "github.com/jinzhu/gorm"

var gormV1 = library{
	paths: []string{gormV1Path}, network: true,
	funcs: rows{
		"*": plain,
		"Scope.Exec Scope.Begin Scope.CommitOrRollback SQLCommon.* JoinTableHandler.Add JoinTableHandler.Delete JoinTableHandlerInterface.Add " +
			"JoinTableHandlerInterface.Delete Scope.CallMethod DB.Preloads DB.SetJoinTableHandler": notModelled,
		"Expr":              pure,
		"Open":              talks(gormV1Open),
		"DB.DB DB.CommonDB": builds(gets(sqlHandleField)),
		"DB.Dialect":        builds(passes(0)),
		"Dialect.HasIndex Dialect.HasForeignKey Dialect.RemoveIndex Dialect.HasTable Dialect.HasColumn Dialect.ModifyColumn Dialect.CurrentDatabase": talks(func(c *call) value {
			return c.Answer(gormV1Query(c, false, effort{extent: trace.Schema}))
		}),
		"DB.Scopes": acts(gormScopes),
		"DB.New DB.Debug DB.LogMode DB.BlockGlobalUpdate DB.SetNowFuncOverride DB.Where DB.Or DB.Not DB.Limit DB.Offset DB.Order DB.Select DB.Omit DB.Group " +
			"DB.Having DB.Joins DB.Unscoped DB.Attrs DB.Assign DB.Raw DB.Model DB.Table DB.Preload DB.Set DB.InstantSet DB.Association": builds(narrowed),
		"DB.First DB.Take DB.Last": talks(func(c *call) value { return gormResult(c, gormV1Query(c, true, effort{})) }),
		"DB.Find DB.Scan DB.Rows DB.Pluck DB.Count DB.Related DB.FirstOrInit DB.FirstOrCreate DB.Update DB.Updates DB.UpdateColumn DB.UpdateColumns " +
			"DB.Save DB.Create DB.Delete DB.Exec DB.Begin DB.BeginTx Association.*": talks(func(c *call) value {
			return gormResult(c, gormV1Query(c, false, effort{}))
		}),
		"DB.AutoMigrate DB.CreateTable DB.DropTable DB.DropTableIfExists DB.HasTable DB.ModifyColumn DB.DropColumn DB.AddIndex DB.AddUniqueIndex " +
			"DB.RemoveIndex DB.AddForeignKey DB.RemoveForeignKey": talks(func(c *call) value {
			return gormResult(c, gormV1Query(c, false, effort{extent: trace.Schema}))
		}),
		"DB.Commit DB.Rollback DB.RollbackUnlessCommitted": talks(func(c *call) value { return gormResult(c, gormV1Query(c, false, effort{})) }),
		"DB.Row": talks(func(c *call) value {
			return c.NewWith("database/sql:Row", fields{errField: gormV1Query(c, false, effort{})})
		}),
		"DB.Transaction": talks(func(c *call) value {
			err := gormV1Query(c, false, effort{})
			return c.If(abs.Failed(err), always(err), func() value { return c.Apply(c.Arg(1), "p:e", c.Arg(0)) })
		}),
		"DB.RecordNotFound":     does(func(c *call) value { return c.Errors.Is(c.Get(c.Arg(0), "Error"), gormV1Absent) }),
		"IsRecordNotFoundError": does(func(c *call) value { return c.Errors.Is(c.Arg(0), gormV1Absent) }),
	},
}

var gormV1Absent = abs.Sentinel(gormV1Path + ":ErrRecordNotFound")

// gormV1Dialects only link a driver, and their paths say which.
var gormV1Dialects = library{paths: []string{gormV1Path + "/dialects/..."}, plain: true, funcs: rows{"*": plain}}

// gormV1Open takes a dialect, and then a handle, a DSN, or a driver and a DSN.
func gormV1Open(c *call) value {
	source := append([]value{c.Arg(0)}, c.Elements(c.Arg(1))...)
	handle := source[len(source)-1]
	if abs.TypeOf(abs.Concrete(handle)) != sqlDBType {
		handle = c.NewWith(sqlDBType, fields{driverField: abs.Unbox(source[max(len(source)-2, 0)]), dsnField: abs.Unbox(handle)})
	}
	db := c.NewWith(gormV1Path+":DB", fields{sqlHandleField: handle})
	ping := *c
	ping.Args, ping.In = []value{db}, "p"
	return abs.Results(db, gormV1Query(&ping, false, effort{}))
}

func gormV1Query(c *call, oneRow bool, e effort) value {
	return absentAs(c, gormV1Absent, ormQuery(c, slices.Contains(gormReaders, ir.BaseName(c.Name)), func(db value, sent []value) value {
		return queryOn(c, c.Get(db, sqlHandleField), c.Contexts.ThroughClient(contextOf(c), db, queryLimit), sent, oneRow, e)
	}))
}
