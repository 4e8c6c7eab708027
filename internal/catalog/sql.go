package catalog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A transaction, a connection and a statement are the handle that they come from: only
// its driver and DSN matter. The context of BeginTx bounds none of its statements.
const (
	sqlDBType    = "database/sql:DB"
	driverField  = "<driver>"
	dsnField     = "<dsn>"
	limitedField = "<limited>"
	beginField   = "<context of BeginTx>"
	poolField    = "<pool size>"
)

var sqlRows = rows{
	"*": unlisted,
	"Result.* Rows.* Row.* NullBool.* NullByte.* NullFloat64.* NullInt16.* NullInt32.* NullInt64.* NullString.* NullTime.* Null.* Conn.Raw ConvertAssign": plain,
	"Tx.Commit Tx.Rollback": endsTransaction,
	"*.Begin *.BeginTx":     talks(beginsTransaction),
	"Open":                  builds(openDB),
	"OpenDB":                builds(openConnector),
	"*.Exec *.ExecContext *.Query *.QueryContext *.Ping *.PingContext": talks(func(c *call) value { return withRows(c, query(c, c.Arg(0), false)) }),
	"*.QueryRow *.QueryRowContext":                                     talks(queryRow),
	"*.Prepare *.PrepareContext DB.Conn":                               talks(derivesHandle),
	"Tx.Stmt Tx.StmtContext":                                           builds(passes(0)),
	"DB.SetMaxOpenConns":                                               sets(poolField),
	"Row.Scan Row.StructScan Row.MapScan":                              does(scansRow),
	"Row.Err":                                                          does(gets(errField)),
	"Rows.Scan Rows.StructScan":                                        does(scansRows),
	"Rows.Next":                                                        does(nextRow),
}

var stdSQL = library{paths: []string{"database/sql"}, network: true, funcs: sqlRows}

var sqlx = library{
	paths: []string{"github.com/jmoiron/sqlx"}, network: true,
	funcs: with(sqlRows, rows{
		"MustOpen": builds(openDB),
		"NewDb *.Unsafe Tx.Stmtx Tx.StmtxContext": builds(passes(0)),
		"Connect MustConnect ConnectContext": talks(func(c *call) value {
			db := c.NewWith(sqlDBType, fields{driverField: c.Arg(len(c.Args) - 2), dsnField: c.Last()})
			return c.Answer(query(c, db, false), db)
		}),
		"*.MustExec *.MustExecContext *.Queryx *.QueryxContext *.NamedExec *.NamedExecContext *.NamedQuery *.NamedQueryContext " +
			"NamedExec NamedExecContext NamedQuery NamedQueryContext MustExec MustExecContext": talks(func(c *call) value {
			return c.Answer(query(c, sqlxHandle(c), false))
		}),
		"*.Select *.SelectContext Select SelectContext":                              talks(func(c *call) value { return sqlxInto(c, false) }),
		"*.Get *.GetContext Get GetContext":                                          talks(func(c *call) value { return sqlxInto(c, true) }),
		"*.QueryRowx *.QueryRowxContext":                                             talks(queryRow),
		"In Named BindNamed *.BindNamed StructScan MapScan SliceScan":                plain,
		"LoadFile LoadFileContext":                                                   talks(func(c *call) value { return c.Answer(query(c, sqlxHandle(c), false)) }),
		"Tx.NamedStmt Tx.NamedStmtContext":                                           builds(passes(0)),
		"*.Beginx *.BeginTxx *.MustBegin *.MustBeginTx":                              talks(beginsTransaction),
		"Preparex PreparexContext":                                                   talks(func(c *call) value { return c.Answer(query(c, sqlxHandle(c), false), sqlxHandle(c)) }),
		"*.Preparex *.PreparexContext *.PrepareNamed *.PrepareNamedContext DB.Connx": talks(derivesHandle),
	}),
}

func sqlxHandle(c *call) value {
	if c.In.At(0) == ir.Context {
		return c.Arg(1)
	}
	return c.Arg(0)
}

// sqlxInto runs a query whose destination follows the handle and the context.
func sqlxInto(c *call, oneRow bool) value {
	at := 1
	if c.In.Has(ir.Context) {
		at = 2
	}
	destination := c.Arg(at)
	c.Args = slices.Clone(c.Args)
	c.Args[at] = abs.Zero
	err := query(c, sqlxHandle(c), oneRow)
	c.Decode(destination, c.Make.Reply(ir.Other))
	return err
}

func openDB(c *call) value {
	return c.NewWith(sqlDBType, fields{driverField: c.Arg(0), dsnField: c.Arg(1)})
}

// withRows returns the results of a statement. The rows of one with a LIMIT are
// not an input of any size.
func withRows(c *call, err value) value {
	if len(c.Out) == 2 && readSQL(c).limited {
		return c.Answer(err, c.NewWith("", fields{limitedField: abs.True}))
	}
	return c.Answer(err)
}

func derivesHandle(c *call) value { return c.Answer(query(c, c.Arg(0), false), c.Arg(0)) }

func beginsTransaction(c *call) value {
	return c.Answer(query(c, c.Arg(0), false), transactionOn(c, c.Arg(0)))
}

func transactionOn(c *call, handle value) value {
	return c.Each(c.Current(handle), func(handle value) value {
		tx := c.Clone(handle)
		c.Set(tx, beginField, contextOf(c))
		return tx
	})
}

var endsTransaction = talks(func(c *call) value {
	return c.Each(c.Arg(0), func(tx value) value { return endTransaction(c, tx, c.Get(tx, beginField)) })
})

// endTransaction commits or rolls back a transaction that was begun under a context.
// Neither takes one, so any fault is that of the call that began it.
func endTransaction(c *call, handle, begun value) value {
	drivers := abs.Texts(c.Get(handle, driverField))
	if !isRemote(c, drivers) || embeddedName.MatchString(c.Matched()) {
		c.Net.StaysLocal()
		return c.Make.Reply(ir.Error)
	}
	if begun == abs.Zero {
		begun = c.Make.Unknown(ir.Context)
	}
	op := effects.Op{Protocol: trace.SQL, Context: begun, Stage: effects.Ends}
	switch {
	case limitsStatements(c, handle):
		op.Context = withSomeLimit(c, begun)
	case !isPgx(c, drivers):
		op.Caveat = "only pgx is known to end it by the context of BeginTx"
	}
	return aside(c, op)
}

func queryRow(c *call) value {
	return c.NewWith("database/sql:Row", fields{errField: query(c, c.Arg(0), true)})
}

func scansRow(c *call) value {
	c.Decode(c.Last(), c.Make.Reply(ir.Other))
	return abs.Classed(c.Get(c.Arg(0), errField), ir.Error)
}

func scansRows(c *call) value {
	c.Decode(c.Last(), c.Make.Reply(ir.Other))
	return nil
}

func nextRow(c *call) value {
	if c.Get(c.Arg(0), limitedField) != abs.True {
		c.Tasks.TakeItem()
	}
	return c.Make.Unknown(ir.Bool)
}

// queryLimit is what a finding calls the limit that a handle lacks, if its statements get no context.
const queryLimit = "query limit (statement_timeout or readTimeout in the DSN)"

var dsnLimit = regexp.MustCompile(`(statement_timeout|readTimeout|max_execution_time)(=|%3[dD])($|[^0])`)

// query runs the statement among the arguments on a handle, and returns the error.
func query(c *call, handle value, oneRow bool) value {
	return queryWith(c, handle, oneRow, effortOf(c))
}

// queryOn is query for a call whose context and payload are not its arguments.
func queryOn(c *call, handle, ctx value, payload []value, oneRow bool, e effort) value {
	statement := *c
	statement.Args, statement.In = append([]value{handle, ctx}, payload...), "pc"
	return queryWith(&statement, handle, oneRow, e)
}

func queryWith(c *call, handle value, oneRow bool, e effort) value {
	return c.Each(c.Current(handle), func(handle value) value {
		drivers := abs.Texts(c.Get(handle, driverField))
		if !isRemote(c, drivers) {
			c.Net.StaysLocal()
			return c.Make.Reply(ir.Error)
		}
		// A program with two kinds of database may keep this for the embedded one.
		if readSQL(c).sqliteOnly || embeddedName.MatchString(c.Matched()) {
			return c.Make.Reply(ir.Error)
		}
		op := statement(c, handle, oneRow)
		op.Brief, op.ReadOnly, op.Extent, op.Remote = e.brief, e.readOnly, e.extent, drivers != nil
		if name := ir.BaseName(c.Name); strings.Contains(name, "Begin") || name == "Tx" || name == "Transaction" {
			op.Stage = effects.Begins
		}
		if slices.Contains(drivers, "postgres") {
			op.Caveat = "lib/pq ends a query only by asking the server to cancel it, so a silent server outlasts the deadline"
		}
		if op.Pooled = trace.Unknown; c.Seen(handle) {
			if op.Pooled = trace.Fault; c.Get(handle, poolField) != abs.Zero {
				op.Pooled = trace.Fine
			}
		}
		return statementError(c, c.Perform(op))
	})
}

func statement(c *call, handle value, oneRow bool) effects.Op {
	op := effects.Op{Protocol: trace.SQL, Context: contextOf(c), Target: []value{c.Get(handle, dsnField)}, Payload: dataArgs(c), Causes: transportCauses}
	if limitsStatements(c, handle) {
		op.Context = withSomeLimit(c, op.Context)
	}
	if sql := c.ArgOf(ir.String); sql != nil {
		op.Target = append(op.Target, sql)
	}
	text := readSQL(c)
	if text.conflicts {
		op.Causes = append(slices.Clip(op.Causes), trace.Cause{Kind: trace.Constraint})
	}
	if oneRow && text.mayBeEmpty {
		op.Causes = append(slices.Clip(op.Causes), trace.Cause{Kind: trace.NoRows})
	}
	return op
}

// statementError returns the error of a statement, as every driver would give it.
func statementError(c *call, outcome effects.Outcome) value {
	switch {
	case outcome.Failure == nil:
	case outcome.Failure.Kind == trace.NoRows && strings.Contains(c.Name, "/pgx"):
		return noRowsPgx(c)
	case outcome.Failure.Kind == trace.NoRows:
		return abs.Sentinel("database/sql:ErrNoRows")
	case outcome.Failure.Kind == trace.Constraint:
		state := c.Make.Told(abs.Text("23505"))
		detail := c.NewLike("", c.Make.Reply(ir.Struct))
		c.Set(detail, "Code", state)
		c.Set(detail, "Number", abs.Int(1062))
		return c.NewError(abs.Error{
			Text: "duplicate key value violates unique constraint (SQLSTATE 23505) Error 1062: Duplicate entry", Methods: fields{"SQLState": state},
			Types: fields{
				"*github.com/jackc/pgx/v5/pgconn:PgError": detail, "*github.com/jackc/pgconn:PgError": detail,
				"*github.com/lib/pq:Error": detail, "*github.com/go-sql-driver/mysql:MySQLError": detail,
			},
		})
	}
	return errorOf(c, outcome)
}

// ormQuery runs a query on each session that the receiver can be, with what the session has been
// told so far. If it reads, its first argument is not sent, but filled in with the answer.
func ormQuery(c *call, reads bool, query func(session value, sent []value) value) value {
	payload := dataArgs(c)
	if reads && len(payload) > 0 {
		defer c.Decode(payload[0], c.Make.Reply(ir.Other))
		payload = payload[1:]
	}
	return c.Each(c.Arg(0), func(session value) value {
		return query(session, append(slices.Clip(payload), c.Get(session, contentField)))
	})
}
