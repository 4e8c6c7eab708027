package redis

import (
	"context"

	"github.com/redis/go-redis/v9"
	"github.com/resilint/resilint/resil"
)

func Default() { redis.NewClient(&redis.Options{}).Get(context.Background(), "cart") } // want notimeout/fine

func Deaf(ctx context.Context) {
	client := redis.NewClient(&redis.Options{ReadTimeout: -1}) // want notimeout/client `ReadTimeout`
	client.Get(ctx, "cart")
}

func Obedient(ctx context.Context) {
	redis.NewClient(&redis.Options{ReadTimeout: -1, ContextTimeoutEnabled: true}).Get(ctx, "cart") // want notimeout/fine lostdeadline/fine
}

func Blocking() {
	client := redis.NewClient(&redis.Options{ReadTimeout: -1})
	client.BLPop(context.Background(), 0, "jobs")                                        // want notimeout/fine
	client.XRead(context.Background(), &redis.XReadArgs{Streams: []string{"jobs", "$"}}) // want notimeout/fine
}

func NotBlocking() {
	client := redis.NewClient(&redis.Options{ReadTimeout: -1}) // want notimeout/client
	client.XRead(context.Background(), &redis.XReadArgs{Streams: []string{"jobs", "0"}, Block: -1})
}

func OnItsOwnRetries(ctx context.Context) {
	client := redis.NewClient(&redis.Options{})
	resil.Retry(ctx, resil.Policy{}, func(ctx context.Context) (string, error) { return client.Get(ctx, "cart").Result() }) // want nestedretry/multiplied `12 requests` notimeout/fine lostdeadline/fine
}

func OneLayer(ctx context.Context) {
	client := redis.NewClient(&redis.Options{MaxRetries: -1})
	resil.Retry(ctx, resil.Policy{}, func(ctx context.Context) (string, error) { return client.Get(ctx, "cart").Result() }) // want notimeout/fine nestedretry/fine lostdeadline/fine
}

var (
	shared = redis.NewClient(&redis.Options{})
	kept   = context.Background()
)

func lookUp() { shared.Get(kept, "cart") } // want notimeout/fine lostdeadline/replaced `another context \(redis.go:\d+\)`

func KeepsItsOwnContext(context.Context) { lookUp() }
