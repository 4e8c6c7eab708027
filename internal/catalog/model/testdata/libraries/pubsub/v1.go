package pubsub

import (
	"context"

	"cloud.google.com/go/pubsub"
)

func DefaultLimitInV1(message *pubsub.Message) {
	ctx := context.Background()
	client, _ := pubsub.NewClient(ctx, "project")
	topic := client.Topic("events")
	topic.Exists(ctx)                                                                   // want notimeout/fine
	topic.Publish(ctx, message).Get(ctx)                                                // want notimeout/fine
	client.Subscription("mail").Receive(ctx, func(context.Context, *pubsub.Message) {}) // want notimeout/fine
}

func LimitTakenAwayInV1(message *pubsub.Message) {
	client, _ := pubsub.NewClient(context.Background(), "project") // want notimeout/client
	topic := client.Topic("events")
	topic.PublishSettings.Timeout = 0
	topic.Publish(context.Background(), message).Get(context.Background())
}
