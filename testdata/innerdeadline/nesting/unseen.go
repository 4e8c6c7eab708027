package nesting

import (
	"context"
	"database/sql"
	"time"
)

func annotated(ctx context.Context, db *sql.DB, annotate func(context.Context) context.Context) error {
	ctx, cancel := context.WithTimeout(annotate(ctx), time.Minute)
	defer cancel()
	return db.PingContext(ctx) // want innerdeadline/unknown
}

// What a function that is not seen returns may well derive from the context that it is given.
func ThroughAnUnseenWrapper(ctx context.Context, db *sql.DB, annotate func(context.Context) context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return annotated(ctx, db, annotate)
}
