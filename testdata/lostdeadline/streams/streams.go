// Package streams has gRPC handlers whose live context is their stream's.
package streams

import (
	"context"
	"database/sql"
	"time"

	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

func IgnoresStreamContext(db *sql.DB, stream healthpb.Health_WatchServer) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second) // want lostdeadline/replaced
	defer cancel()
	if err := db.PingContext(ctx); err != nil {
		return err
	}
	return stream.Send(&healthpb.HealthCheckResponse{})
}

func UsesStreamContext(db *sql.DB, stream healthpb.Health_WatchServer) error {
	ctx, cancel := context.WithTimeout(stream.Context(), time.Second)
	defer cancel()
	if err := db.PingContext(ctx); err != nil {
		return err
	}
	return stream.Send(&healthpb.HealthCheckResponse{})
}
