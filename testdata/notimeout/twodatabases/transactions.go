package twodatabases

import "database/sql"

func Move(db *sql.DB, file string) error {
	if file != "" {
		db, _ = sql.Open("sqlite3", file)
	}
	tx, err := db.Begin() // want notimeout/sql
	if err != nil {
		return err
	}
	tx.Exec("DELETE FROM jobs WHERE id = 1") // want notimeout/sql
	return tx.Commit()
}
