package franz

import (
	"context"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
)

// A request has a limit of its own, whatever that of the records is.
func Requests() {
	client, _ := kgo.NewClient(kgo.SeedBrokers("kafka.example"))
	client.RequestSharded(context.Background(), kmsg.NewPtrListGroupsRequest()) // want notimeout/fine
	client.CommitUncommittedOffsets(context.Background())                       // want notimeout/fine
}

// Package kmsg imports no network: it is given the client as an interface.
func Offsets(ctx context.Context, client *kgo.Client, groups []string) {
	for _, group := range groups { // want nobulkhead/fan-out `kgo.Client.Request in kmsg.OffsetFetchRequest.RequestWith`
		go func() {
			request := kmsg.OffsetFetchRequest{Group: group}
			request.RequestWith(ctx, client) // want notimeout/fine
		}()
	}
}
