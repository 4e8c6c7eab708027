package amqp

import "github.com/streadway/amqp"

func UnderItsOldPath(address string, message amqp.Publishing) {
	conn, _ := amqp.Dial(address)                        // want notimeout/fine
	channel, _ := conn.Channel()                         // want notimeout/unknown
	channel.Publish("", "orders", false, false, message) // want notimeout/unknown
}
