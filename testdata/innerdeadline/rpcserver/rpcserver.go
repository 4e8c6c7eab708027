// Package rpcserver has gRPC handlers behind interceptors that set a deadline.
package rpcserver

import (
	"context"
	"database/sql"
	"time"

	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"
)

func limit(d time.Duration) grpc.UnaryServerInterceptor {
	return func(ctx context.Context, req any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		ctx, cancel := context.WithTimeout(ctx, d)
		defer cancel()
		return next(ctx, req)
	}
}

func limitAllButChecks(ctx context.Context, req any, info *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
	if info.FullMethod == health.Health_Check_FullMethodName {
		return next(ctx, req)
	}
	return limit(time.Second)(ctx, req, info, next)
}

type slow struct {
	health.UnimplementedHealthServer
	db *sql.DB
}

func (s *slow) Check(ctx context.Context, _ *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second) // want innerdeadline/longer `is 2s`
	defer cancel()
	return nil, s.db.PingContext(ctx)
}

type exempt struct {
	health.UnimplementedHealthServer
	db *sql.DB
}

func (e *exempt) Check(ctx context.Context, _ *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return nil, e.db.PingContext(ctx)
}

func Servers(db *sql.DB) (strict, lenient *grpc.Server) {
	strict = grpc.NewServer(grpc.ChainUnaryInterceptor(limit(2 * time.Second)))
	health.RegisterHealthServer(strict, &slow{db: db})
	lenient = grpc.NewServer(grpc.UnaryInterceptor(limitAllButChecks))
	health.RegisterHealthServer(lenient, &exempt{db: db})
	return strict, lenient
}
