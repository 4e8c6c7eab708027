package clients

import (
	"context"

	"github.com/failsafe-go/failsafe-go/failsafegrpc"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/retry"
	"github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/timeout"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	health "google.golang.org/grpc/health/grpc_health_v1"
)

const retryConfig = `{"methodConfig": [{"name": [{"service": "grpc.health.v1.Health"}], "retryPolicy": {
	"maxAttempts": 9, "initialBackoff": "0.001s", "maxBackoff": "0.01s", "backoffMultiplier": 2, "retryableStatusCodes": ["UNAVAILABLE", "ABORTED"]}}]}`

func dial(address string, options ...grpc.DialOption) health.HealthClient {
	options = append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))
	return health.NewHealthClient(must(grpc.NewClient("passthrough:///"+address, options...)))
}

func GRPCDefault(address string) {
	dial(address, grpc.WithIdleTimeout(limit)).Check(context.Background(), &health.HealthCheckRequest{})
}

func GRPCDeadline(address string) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	dial(address).Check(ctx, &health.HealthCheckRequest{})
}

func GRPCConfigTimeout(address string) {
	dial(address, grpc.WithDefaultServiceConfig(`{"methodConfig": [{"name": [{}], "timeout": "0.5s"}]}`)).Check(context.Background(), &health.HealthCheckRequest{})
}

func GRPCOtherServicesTimeout(address string) {
	dial(address, grpc.WithDefaultServiceConfig(`{"methodConfig": [{"name": [{"service": "shop.Stock"}], "timeout": "0.5s"}]}`)).Check(context.Background(), &health.HealthCheckRequest{})
}

func GRPCRetryPolicy(address string) {
	dial(address, grpc.WithDefaultServiceConfig(retryConfig)).Check(context.Background(), &health.HealthCheckRequest{})
}

func GRPCRetryDisabled(address string) {
	dial(address, grpc.WithDefaultServiceConfig(retryConfig), grpc.WithDisableRetry()).Check(context.Background(), &health.HealthCheckRequest{})
}

func MiddlewareTimeout(address string) {
	dial(address, grpc.WithUnaryInterceptor(timeout.UnaryClientInterceptor(limit))).Check(context.Background(), &health.HealthCheckRequest{})
}

func MiddlewareRetry(address string) {
	dial(address, grpc.WithUnaryInterceptor(retry.UnaryClientInterceptor(retry.WithMax(3)))).Check(context.Background(), &health.HealthCheckRequest{})
}

func MiddlewareRetryOff(address string) {
	dial(address, grpc.WithUnaryInterceptor(retry.UnaryClientInterceptor(retry.WithPerRetryTimeout(limit)))).Check(context.Background(), &health.HealthCheckRequest{})
}

func MiddlewareTryTimeout(address string) {
	dial(address, grpc.WithUnaryInterceptor(retry.UnaryClientInterceptor(retry.WithMax(2), retry.WithPerRetryTimeout(2*limit)))).Check(context.Background(), &health.HealthCheckRequest{})
}

func FailsafeInterceptor(address string) {
	dial(address, grpc.WithUnaryInterceptor(failsafegrpc.NewUnaryClientInterceptor(failsafegrpc.NewRetryPolicyBuilder[any]().Build()))).Check(context.Background(), &health.HealthCheckRequest{})
}
