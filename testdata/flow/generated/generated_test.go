package generated

import "database/sql"

func unboundedInTestFile(db *sql.DB) { db.Exec("TRUNCATE users") }
