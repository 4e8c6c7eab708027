// Package excused drops its context where that cannot be helped, beside look-alikes where it can.
package excused

import (
	"context"
	"database/sql"
	"errors"
	"net"
	"time"

	"github.com/valyala/fasthttp"
)

var fast = &fasthttp.Client{ReadTimeout: time.Second, WriteTimeout: time.Second}

func LibraryTakesNoContext(ctx context.Context, req *fasthttp.Request, resp *fasthttp.Response) error {
	return fast.Do(req, resp)
}

func AnotherFormTakesOne(ctx context.Context) ([]string, error) {
	return net.LookupHost("peer.example") // want lostdeadline/omitted
}

func release(db *sql.DB) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	db.ExecContext(ctx, "UPDATE desks SET taken = false WHERE id = 1")
}

func UndoesAfterAnError(ctx context.Context, db *sql.DB) error {
	_, err := db.ExecContext(ctx, "UPDATE desks SET taken = true WHERE id = 1") // want lostdeadline/fine
	if err != nil {
		release(db)
	}
	return err
}

func UndoesAfterSomeErrors(ctx context.Context, db *sql.DB) {
	_, err := db.ExecContext(ctx, "UPDATE desks SET taken = true WHERE id = 1") // want lostdeadline/fine
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		release(db)
	}
	switch err {
	case sql.ErrConnDone:
		release(db)
	}
}

func HandsBackWhetherOrNotStopped(ctx context.Context, db *sql.DB, work func(context.Context)) {
	for {
		work(ctx)
		stopped := ctx.Err() != nil
		if release(db); stopped {
			return
		}
	}
}

func SecondWriteIsNoCleanUp(ctx context.Context, db *sql.DB) error {
	if _, err := db.ExecContext(ctx, "UPDATE desks SET taken = true WHERE id = 1"); err != nil { // want lostdeadline/fine
		return err
	}
	own, cancel := context.WithTimeout(context.Background(), time.Second) // want lostdeadline/replaced
	defer cancel()
	_, err := db.ExecContext(own, "UPDATE rooms SET full = true WHERE id = 1")
	return err
}

func FallbackIsNoCleanUp(ctx context.Context, db, replica *sql.DB) (n int, err error) {
	if err = db.QueryRowContext(ctx, "SELECT n FROM desks").Scan(&n); err != nil { // want lostdeadline/fine
		own, cancel := context.WithTimeout(context.Background(), time.Second) // want lostdeadline/replaced
		defer cancel()
		err = replica.QueryRowContext(own, "SELECT n FROM desks").Scan(&n)
	}
	return n, err
}

type Service struct {
	life context.Context
	db   *sql.DB
}

func NewService(db *sql.DB) *Service { return &Service{context.Background(), db} }

func (s *Service) sync(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	s.db.PingContext(ctx)
	s.db.ExecContext(ctx, "DELETE FROM carts")
}

func (s *Service) SwapsForAStoredContext(ctx context.Context) {
	s.sync(s.life) // want lostdeadline/replaced `2 calls depend`
}

func (s *Service) release() {
	ctx, cancel := context.WithTimeout(s.life, time.Second)
	defer cancel()
	s.db.ExecContext(ctx, "UPDATE desks SET taken = false WHERE id = 2")
}

func (s *Service) UndoesUnderAStoredContext(ctx context.Context) {
	if _, err := s.db.ExecContext(ctx, "UPDATE desks SET taken = true WHERE id = 2"); err != nil { // want lostdeadline/fine
		s.release()
	}
}
