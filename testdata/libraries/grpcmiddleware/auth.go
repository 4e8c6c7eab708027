package grpcmiddleware

import (
	"context"
	"net/http"
	"time"

	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/auth"
	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"
)

type checker struct {
	health.UnimplementedHealthServer
}

func (checker) Check(ctx context.Context, _ *health.HealthCheckRequest) (*health.HealthCheckResponse, error) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://backend/", nil)
	_, err := http.DefaultClient.Do(request) // want notimeout/fine
	return nil, err
}

// The service has no way of its own to authenticate, which could replace the context.
func ServeAuthenticated() {
	limit := func(ctx context.Context, in any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		return next(ctx, in)
	}
	anyone := func(ctx context.Context) (context.Context, error) { return ctx, nil }
	health.RegisterHealthServer(grpc.NewServer(grpc.ChainUnaryInterceptor(limit, auth.UnaryServerInterceptor(anyone))), checker{})
}
