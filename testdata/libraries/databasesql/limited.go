package databasesql

import "database/sql"

func DriverWithItsOwnLimit(dsn string) {
	hana, _ := sql.Open("hdb", dsn)
	hana.Exec("DELETE FROM carts") // want notimeout/fine
	columns, _ := sql.Open("clickhouse", dsn)
	columns.Exec("DELETE FROM carts") // want notimeout/fine
}
