package nats

import (
	"context"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

func Request(address string) {
	conn, _ := nats.Connect(address, nats.Timeout(time.Second))
	conn.RequestWithContext(context.Background(), "stock", nil) // want notimeout/context
	conn.Request("stock", nil, time.Second)
	conn.Publish("orders", nil)
	conn.Flush()
}

func Held(ctx context.Context, address string) {
	conn, _ := nats.Connect(address)
	conn.Request("stock", nil, time.Second) // want lostdeadline/omitted
	conn.RequestWithContext(ctx, "stock", nil)
}

func Subscribe(conn *nats.Conn) {
	subscription, _ := conn.SubscribeSync("orders")
	subscription.NextMsgWithContext(context.Background())
}

func JetStream(conn *nats.Conn) {
	js, _ := jetstream.New(conn)
	js.Publish(context.Background(), "orders", nil)
}
