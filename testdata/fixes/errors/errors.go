// Package errors retries gRPC codes and database errors that cannot go away.
package errors

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"google.golang.org/grpc"
)

func Invoke(ctx context.Context, conn *grpc.ClientConn, in, out any) (err error) {
	for i := range 3 {
		if err = invoke(ctx, conn, in, out); err == nil {
			return nil
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return fmt.Errorf("giving up: %w", err)
}

func invoke(ctx context.Context, conn *grpc.ClientConn, in, out any) error {
	if err := conn.Invoke(ctx, "/a.A/Get", in, out); err != nil {
		return fmt.Errorf("get: %w", err)
	}
	return nil
}

func Find(ctx context.Context, db *sql.DB) (name string, err error) {
	for i := range 3 {
		if err = db.QueryRowContext(ctx, "SELECT name FROM t").Scan(&name); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return name, err
}

func Insert(ctx context.Context, pool *pgxpool.Pool) (err error) {
	for i := range 3 {
		if _, err = pool.Exec(ctx, "INSERT INTO t VALUES (1)"); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return err
}

func InsertAnywhere(ctx context.Context, db *sql.DB) (err error) {
	for i := range 3 {
		if _, err = db.ExecContext(ctx, "INSERT INTO t VALUES (1)"); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return err
}

func Lost(ctx context.Context, conn *grpc.ClientConn, in, out any) (err error) {
	for i := range 3 {
		if err = lost(ctx, conn, in, out); err == nil { // no fix: the code is lost on the way
			break
		}
		time.Sleep(rand.N(time.Second << i))
	}
	return err
}

func lost(ctx context.Context, conn *grpc.ClientConn, in, out any) error {
	if err := conn.Invoke(ctx, "/a.A/Get", in, out); err != nil {
		return fmt.Errorf("get: %v", err)
	}
	return nil
}
