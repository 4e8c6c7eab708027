package joints

import (
	"database/sql"

	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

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

// The statements of a gorm transaction have its context, wherever they are made.
func GormTransaction(dsn string) error {
	db, _ := gorm.Open(postgres.Open(dsn), &gorm.Config{DisableAutomaticPing: true}) // want call/none
	db.Exec("UPDATE desks SET seen = true WHERE id = 1")                             // want notimeout/sql
	return db.Transaction(takeDesk)                                                  // want notimeout/joint `this transaction.*3 calls` notimeout/sql
}

func takeDesk(tx *gorm.DB) error {
	tx.Exec("UPDATE desks SET taken = true WHERE id = 1")             // want notimeout/sql
	return tx.Exec("UPDATE rooms SET full = true WHERE id = 1").Error // want notimeout/sql
}
