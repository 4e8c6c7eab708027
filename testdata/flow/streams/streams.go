// Package streams opens a stream again and again, for different reasons.
package streams

import (
	"context"
	"time"

	health "google.golang.org/grpc/health/grpc_health_v1"
)

func drain(ctx context.Context, c health.HealthClient, service string) error {
	stream, err := c.Watch(ctx, &health.HealthCheckRequest{Service: service}) // want notimeout/fine
	for err == nil {
		_, err = stream.Recv()
	}
	return err
}

func OneForEachItem(ctx context.Context, c health.HealthClient, services <-chan string) {
	for {
		select {
		case <-ctx.Done():
			return
		case service := <-services:
			drain(ctx, c, service)
		}
	}
}

func OneForEachTick(ctx context.Context, c health.HealthClient) {
	for range time.Tick(time.Minute) {
		drain(ctx, c, "search")
	}
}

func Reconnects(ctx context.Context, c health.HealthClient) {
	for { // want naiveretry/fixed-pause
		drain(ctx, c, "search") // want retrylogical/grpc
		time.Sleep(time.Second)
	}
}
