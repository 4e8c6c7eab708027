package amqp

import (
	"context"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"
)

func Confirm(channel *amqp.Channel, message amqp.Publishing) {
	confirmation, _ := channel.PublishWithDeferredConfirm("", "orders", false, false, message)
	confirmation.Wait() // want notimeout/call
}

func ConfirmWithContext(ctx context.Context, address string, message amqp.Publishing) {
	conn, _ := amqp.Dial(address)
	channel, _ := conn.Channel()
	confirmation, _ := channel.PublishWithDeferredConfirmWithContext(ctx, "", "orders", false, false, message)
	confirmation.WaitContext(ctx)
}

func Reconnect(address string) *amqp.Connection {
	for { // want naiveretry/fixed-pause
		if conn, err := amqp.Dial(address); err == nil {
			return conn
		}
		time.Sleep(time.Second)
	}
}
