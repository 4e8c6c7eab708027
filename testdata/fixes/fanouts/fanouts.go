// Package fanouts starts a goroutine for each item.
package fanouts

import (
	"context"
	"database/sql"
	"log"
	"sync"

	"golang.org/x/sync/errgroup"
)

func remove(ctx context.Context, db *sql.DB, id int) error {
	_, err := db.ExecContext(ctx, "DELETE FROM t WHERE id = $1", id)
	return err
}

func open() *sql.DB {
	db, _ := sql.Open("pgx", "postgres://a.test/db")
	return db
}

func Group(ctx context.Context, ids []int) error {
	db := open()
	group, ctx := errgroup.WithContext(ctx)
	for _, id := range ids {
		group.Go(func() error { return remove(ctx, db, id) })
	}
	return group.Wait()
}

func Goroutines(ctx context.Context, ids []int) {
	db := open()
	var wg sync.WaitGroup
	for _, id := range ids {
		wg.Add(1)
		go func() {
			defer wg.Done()
			log.Print(remove(ctx, db, id))
		}()
	}
	wg.Wait()
}

func Collected(ctx context.Context, ids []int) {
	db := open()
	var wg sync.WaitGroup
	results := make(chan error)
	for _, id := range ids { // no fix: the goroutines wait for the code below the loop
		wg.Go(func() { results <- remove(ctx, db, id) })
	}
	for range ids {
		log.Print(<-results)
	}
	wg.Wait()
}
