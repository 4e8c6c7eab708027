//resilint:ignore notimeout migrations run to their end
package ignores

import "database/sql"

func WholeFile(db *sql.DB) { db.Exec("ALTER TABLE users ADD age int") }
