package databases

import (
	"database/sql"
	"net/http"
	"time"
)

func Migrate(db *sql.DB, table string) (n int) {
	db.Exec("ALTER TABLE " + table + " ADD total int")  // want notimeout/schema
	db.Exec("UPDATE orders SET total = 0")              // want notimeout/schema
	db.QueryRow("SELECT count(*) FROM orders").Scan(&n) // want notimeout/sql
	return n
}

func execute(db *sql.DB, statement string) { db.Exec(statement) } // want notimeout/sql

func OneHelperForBoth(db *sql.DB) {
	execute(db, "CREATE TABLE visits (n int)")
	execute(db, "INSERT INTO visits VALUES (1)")
}

func RequestWaitsForIt(db *sql.DB) {
	http.HandleFunc("/tenants", func(http.ResponseWriter, *http.Request) {
		db.Exec("CREATE SCHEMA tenant") // want notimeout/sql
	})
}

func addOrders(db *sql.DB) { db.Exec("CREATE TABLE orders (n int)") } // want notimeout/schema
func addUsers(db *sql.DB)  { db.Exec("CREATE TABLE users (n int)") }  // want notimeout/schema
func addCarts(db *sql.DB)  { db.Exec("CREATE TABLE carts (n int)") }  // want notimeout/schema
func fillUsers(db *sql.DB) { db.Query("SELECT n FROM orders") }       // want notimeout/schema
func warmUp(db *sql.DB)    { db.Query("SELECT n FROM carts") }        // want notimeout/sql
func report(db *sql.DB)    { db.Query("SELECT n FROM users") }        // want notimeout/sql

func TableOfMigrations(db *sql.DB, version int) {
	for _, step := range []func(*sql.DB){addOrders, addUsers, fillUsers, addCarts}[version:] {
		step(db)
	}
	warmUp(db)
}

func TableOfChores(db *sql.DB) {
	for _, chore := range []func(*sql.DB){addOrders, report} {
		chore(db)
	}
}

func dropOrders(db *sql.DB) { db.Exec("DROP TABLE old_orders") }       // want notimeout/schema
func dropUsers(db *sql.DB)  { db.Exec("DROP TABLE old_users") }        // want notimeout/schema
func dropCarts(db *sql.DB)  { db.Exec("DROP TABLE old_carts") }        // want notimeout/schema
func count(db *sql.DB)      { db.Query("SELECT count(*) FROM carts") } // want notimeout/sql

func JobsOnASchedule(db *sql.DB) {
	for range time.Tick(time.Hour) {
		for _, job := range []func(*sql.DB){dropOrders, dropUsers, dropCarts, count} {
			job(db)
		}
	}
}
