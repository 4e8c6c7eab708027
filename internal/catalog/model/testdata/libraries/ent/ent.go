// Package ent calls what ent's generated code calls.
package ent

import (
	"context"
	"database/sql"
	"time"

	"entgo.io/ent/dialect"
	entsql "entgo.io/ent/dialect/sql"
	"entgo.io/ent/dialect/sql/sqlgraph"
)

var orders = &sqlgraph.QuerySpec{Node: &sqlgraph.NodeSpec{Table: "orders"}}

func CountOnAnyDriver(driver dialect.Driver) {
	sqlgraph.CountNodes(context.Background(), driver, orders) // want notimeout/context
}

func CountForCaller(ctx context.Context, driver dialect.Driver) {
	sqlgraph.CountNodes(ctx, driver, orders) // want notimeout/fine
}

func Create(spec *sqlgraph.CreateSpec) {
	db, _ := sql.Open("pgx", "")
	driver := entsql.OpenDB(dialect.Postgres, db)
	sqlgraph.CreateNode(context.Background(), driver, spec) // want notimeout/context
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	sqlgraph.CreateNode(ctx, driver, spec) // want notimeout/fine
}

func Transaction(driver dialect.Driver) {
	tx, _ := driver.Tx(context.Background()) // want notimeout/context
	tx.Commit()
}

func InFile() {
	db, _ := sql.Open("sqlite3", "shop.db")
	driver := entsql.OpenDB(dialect.SQLite, db)
	sqlgraph.CountNodes(context.Background(), driver, orders) // want call/none
	tx, _ := driver.Tx(context.Background())
	tx.Commit()
}
