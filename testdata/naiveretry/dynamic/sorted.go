package dynamic

import (
	"context"
	"errors"
)

type Querier interface {
	Query(ctx context.Context, query string) (string, error)
}

type (
	rejected struct{ error }
	stale    struct{ error }
)

// Whatever else the implementation returns, an error of the network goes round.
func AllButOneType(ctx context.Context, q Querier, query string) (err error) {
	for range 5 { // want naiveretry/no-pause
		if _, err = q.Query(ctx, query); err == nil || errors.As(err, new(rejected)) { // want notimeout/unknown
			break
		}
	}
	return err
}

// Only the implementation knows when it returns that type.
func OnlyOneType(ctx context.Context, q Querier, query string) (err error) {
	for range 5 { // want naiveretry/unknown
		if _, err = q.Query(ctx, query); !errors.As(err, new(stale)) { // want notimeout/unknown
			break
		}
	}
	return err
}
