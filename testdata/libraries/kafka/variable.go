package kafka

import (
	"context"

	"github.com/segmentio/kafka-go"
)

// A library's variable is no caller's to answer for.
func DialByDefault(broker string) {
	kafka.DefaultDialer.DialContext(context.Background(), "tcp", broker) // want notimeout/unknown
}
