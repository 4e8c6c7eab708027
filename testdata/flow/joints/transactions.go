package joints

import "database/sql"

func TwoTransactions(db *sql.DB) error {
	first, err := db.Begin() // want notimeout/joint `this transaction.*3 calls` notimeout/sql
	if err != nil {
		return err
	}
	first.Exec("UPDATE desks SET taken = true WHERE id = 1") // want notimeout/sql
	first.Commit()

	second, err := db.Begin() // want notimeout/joint notimeout/sql
	if err != nil {
		return err
	}
	second.Exec("UPDATE rooms SET full = true WHERE id = 1") // want notimeout/sql
	return second.Commit()
}

// A statement before the transaction needs an edit of its own.
func StatementThenTransaction(db *sql.DB) error {
	db.Exec("UPDATE desks SET seen = true WHERE id = 1") // want notimeout/sql
	tx, err := db.Begin()                                // want notimeout/joint notimeout/sql
	if err != nil {
		return err
	}
	tx.Exec("UPDATE desks SET taken = true WHERE id = 1") // want notimeout/sql
	return tx.Commit()
}
