package sqlmock

import (
	"database/sql"

	"github.com/DATA-DOG/go-sqlmock"
)

func Store() (*sql.DB, sqlmock.Sqlmock, error) { return sqlmock.New() } // want call/none
