// Package brokenignore shows that a malformed ignore silences nothing.
package brokenignore

import "database/sql"

func MisspeltRule(db *sql.DB) {
	db.Exec("CALL settle()") /* // want notimeout/sql directive/unknown-rule */ //resilint:ignore notimout runs by hand
}
