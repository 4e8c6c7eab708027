package kafka

import (
	"context"
	"time"

	"github.com/resilint/resilint/resil"
	"github.com/segmentio/kafka-go"
)

func Write(message kafka.Message) {
	(&kafka.Writer{Topic: "orders"}).WriteMessages(context.Background(), message)
}

func OnItsOwnRetries(ctx context.Context, message kafka.Message) {
	writer := &kafka.Writer{Topic: "orders"}
	for attempt := range 3 { // want nestedretry/multiplied `30 requests`
		if writer.WriteMessages(ctx, message) == nil {
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func OneLayer(ctx context.Context, message kafka.Message) {
	writer := kafka.NewWriter(kafka.WriterConfig{Topic: "orders", MaxAttempts: 1})
	for attempt := range 3 {
		if writer.WriteMessages(ctx, message) == nil {
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func Consume(reader *kafka.Reader) {
	for {
		message, err := reader.FetchMessage(context.Background())
		if err != nil {
			return
		}
		reader.CommitMessages(context.Background(), message)
	}
}

func Client(address string) {
	client := &kafka.Client{Addr: kafka.TCP(address)} // want notimeout/client
	client.Metadata(context.Background(), &kafka.MetadataRequest{})
	(&kafka.Client{Addr: kafka.TCP(address), Timeout: time.Second}).Metadata(context.Background(), &kafka.MetadataRequest{})
}

func Conn(address string) {
	conn, _ := kafka.Dial("tcp", address)
	conn.ReadPartitions() // want notimeout/connection
	conn.SetDeadline(time.Now().Add(time.Second))
	conn.Brokers()
}
