package storage

import (
	"context"
	"net/http"
	"time"

	"cloud.google.com/go/storage"
	"fixtures/shared/pace"
	"google.golang.org/api/option"
)

func Unbounded() {
	client, _ := storage.NewClient(context.Background())
	client.Bucket("logs").Object("old").Delete(context.Background()) // want notimeout/context
}

func Bounded() {
	client, _ := storage.NewClient(context.Background())
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	client.Bucket("logs").Object("new").NewWriter(ctx).Close() // want notimeout/fine
	client.Bucket("logs").Objects(ctx, nil).Next()             // want notimeout/fine
}

func Options(options ...option.ClientOption) {
	ctx := context.Background()
	signedIn, _ := storage.NewClient(ctx, option.WithAPIKey("key"))
	signedIn.Bucket("logs").Attrs(ctx) // want notimeout/context
	limited, _ := storage.NewClient(ctx, option.WithHTTPClient(&http.Client{Timeout: time.Minute}))
	limited.Bucket("logs").Delete(ctx) // want notimeout/fine
	callers, _ := storage.NewClient(ctx, options...)
	callers.Bucket("logs").Delete(ctx) // want notimeout/fine
}

func OnItsOwnRetries(ctx context.Context) {
	client, _ := storage.NewClient(ctx)
	for attempt := range 3 { // want nestedretry/multiplied
		_, err := client.Bucket("logs").Attrs(ctx) // want notimeout/fine retrylogical/http
		if err == nil {
			return
		}
		if pace.Wait(ctx, attempt) != nil { // want pushback/incidental
			return
		}
	}
}

func OneLayer(ctx context.Context) {
	client, _ := storage.NewClient(ctx)
	client.SetRetry(storage.WithPolicy(storage.RetryNever))
	for attempt := range 3 { // want nestedretry/fine
		_, err := client.Bucket("logs").Attrs(ctx) // want notimeout/fine retrylogical/http
		if err == nil {
			return
		}
		if pace.Wait(ctx, attempt) != nil { // want pushback/incidental
			return
		}
	}
}

func Signs(bucket *storage.BucketHandle, options *storage.SignedURLOptions) {
	bucket.SignedURL("report", options) // want notimeout/unknown
}
