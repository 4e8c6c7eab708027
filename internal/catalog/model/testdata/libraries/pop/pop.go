package pop

import (
	"context"
	"net/http"
	"time"

	"github.com/gobuffalo/pop/v6"
)

type Order struct{ ID int }

func connect(url string) *pop.Connection {
	db, _ := pop.NewConnection(&pop.ConnectionDetails{Dialect: "postgres", URL: url})
	return db
}

func NoContext(url string, order *Order) {
	connect(url).Where("id = ?", 1).First(order) // want notimeout/sql
}

func Deadline(url string, order *Order) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return connect(url).WithContext(ctx).Transaction(func(tx *pop.Connection) error { // want notimeout/fine
		return tx.Create(order) // want notimeout/fine
	})
}

func LimitInTheURL(order *Order) {
	connect("postgres://db/shop?statement_timeout=5000").Destroy(order) // want notimeout/fine
}

// A Store wraps a connection, and keeps its way of taking a context.
type Store struct{ *pop.Connection }

func (s *Store) WithContext(ctx context.Context) *Store {
	return &Store{s.Connection.WithContext(ctx)}
}

// Audit may be given a Store that has the request's context.
func Audit(r *http.Request, s *Store, order *Order) error {
	return s.Update(order) // want notimeout/fine lostdeadline/unknown
}

func open(url string) (*pop.Connection, error) {
	db := connect(url)
	if err := db.Open(); err != nil { // want notimeout/unknown
		return nil, err
	}
	return db, nil
}

func Opened(url string, order *Order) {
	db, _ := open(url)
	db.Q().Where("id = ?", 1).First(order) // want notimeout/sql
}
