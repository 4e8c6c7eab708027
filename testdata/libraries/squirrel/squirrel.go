package squirrel

import (
	"context"
	"database/sql"
	"errors"
	"time"

	sq "github.com/Masterminds/squirrel"
	"github.com/resilint/resilint/resil"
)

func open() *sql.DB {
	db, _ := sql.Open("pgx", "postgres://db/shop")
	return db
}

func NoContext() (n int) {
	sq.Select("count(*)").From("orders").RunWith(open()).Scan(&n) // want notimeout/sql
	sq.ExecWith(open(), sq.Delete("orders"))                      // want notimeout/sql
	return n
}

func Deadline(id int) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	statements := sq.StatementBuilder.PlaceholderFormat(sq.Dollar).RunWith(open())
	statements.Insert("orders").Values(id).Suffix("RETURNING id").QueryRowContext(ctx).Scan(&id) // want notimeout/fine
	statements.Update("orders").Set("paid", true).ExecContext(context.Background())              // want notimeout/context
}

func OnlyBuilds(id int) (string, []any, error) { // want call/none
	return sq.And{sq.Eq{"id": id}, sq.Like{"name": "a%"}}.ToSql()
}

func Embedded() { // want call/none
	db, _ := sql.Open("sqlite3", "shop.db")
	sq.Delete("orders").RunWith(db).Exec()
}

// hurried gives each statement a deadline.
type hurried struct{ *sql.DB }

func (h hurried) Exec(query string, args ...any) (sql.Result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return h.ExecContext(ctx, query, args...) // want notimeout/fine
}

func ThroughAWrapper() {
	sq.Delete("orders").RunWith(hurried{open()}).Exec()
}

func RetriesAbsent(ctx context.Context, id int) {
	for attempt := range 3 {
		if sq.Select("id").From("orders").RunWith(open()).ScanContext(ctx, &id) == nil { // want retrylogical/sql notimeout/fine
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func StopsOnAbsent(ctx context.Context, id int) {
	for attempt := range 3 {
		err := sq.Select("id").From("orders").RunWith(open()).QueryRowContext(ctx).Scan(&id) // want notimeout/fine retrylogical/fine
		if err == nil || errors.Is(err, sql.ErrNoRows) {
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}
