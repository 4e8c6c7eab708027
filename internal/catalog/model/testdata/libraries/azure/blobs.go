package azure

import (
	"context"
	"errors"
	"time"

	"fixtures/shared/pace"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/storage/azblob/container"
)

func open(retry policy.RetryOptions) *container.Client {
	client, _ := container.NewClientWithNoCredential("https://store.example/logs", &container.ClientOptions{ClientOptions: azcore.ClientOptions{Retry: retry}})
	return client
}

func Unbounded() {
	client, _ := container.NewClientWithNoCredential("https://store.example/logs", nil) // want notimeout/client `TryTimeout`
	client.NewBlobClient("old").Delete(context.Background(), nil)
}

func PagerHasItsClientsSettings() {
	open(policy.RetryOptions{TryTimeout: time.Second}).NewListBlobsFlatPager(nil).NextPage(context.Background()) // want notimeout/fine
}

func TryTimeout() {
	open(policy.RetryOptions{TryTimeout: time.Second}).NewBlobClient("old").Delete(context.Background(), nil) // want notimeout/fine
}

func OnItsOwnRetries(ctx context.Context) {
	client := open(policy.RetryOptions{MaxRetries: 1})
	for attempt := range 3 { // want nestedretry/multiplied `6 requests`
		_, err := client.GetProperties(ctx, nil) // want notimeout/fine retrylogical/http
		if err == nil {
			return
		}
		if pace.Wait(ctx, attempt) != nil { // want pushback/incidental
			return
		}
	}
}

func OneLayer(ctx context.Context) {
	client := open(policy.RetryOptions{MaxRetries: -1})
	for attempt := range 3 { // want nestedretry/fine
		_, err := client.GetProperties(ctx, nil) // want notimeout/fine retrylogical/fine
		var failure *azcore.ResponseError
		if err == nil || errors.As(err, &failure) && failure.StatusCode != 500 {
			return
		}
		if pace.Wait(ctx, attempt) != nil {
			return
		}
	}
}

type store struct{ container *container.Client }

// A client that seems to be nil has been connected by code that is not seen.
func ConnectedOutOfSight() {
	new(store).container.NewBlobClient("old").Delete(context.Background(), nil) // want notimeout/unknown
}
