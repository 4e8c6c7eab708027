package grpc

import (
	"context"
	"time"

	"google.golang.org/grpc"
)

func DialsAndBlocks(target string) {
	grpc.Dial(target, grpc.WithBlock()) // want notimeout/call `call grpc.DialContext, with a deadline`
}

func DialsInTime(target string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	grpc.DialContext(ctx, target, grpc.WithBlock()) // want notimeout/fine
}
