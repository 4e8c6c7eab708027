package catalog

import (
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

var amqp = library{
	paths: []string{"github.com/rabbitmq/amqp091-go", "github.com/streadway/amqp"}, network: true,
	funcs: rows{
		"*": unlisted,
		"Dial DialTLS DialTLS_ExternalAuth DialConfig": talks(func(c *call) value {
			return connects(c, ownLimit(c, c.Make.Setting(ir.Duration)), c.Arg(0), ir.PackageOf(c.Name)+":Connection")
		}),
		// No form of these has a limit: a context is checked only on entry.
		"Connection.Channel Connection.Close Connection.UpdateSecret Channel.Close Channel.Cancel Channel.Flow Channel.Recover " +
			"Channel.Publish Channel.PublishWithContext Channel.PublishWithDeferredConfirm Channel.PublishWithDeferredConfirmWithContext " +
			"Channel.Get Channel.Qos Channel.Confirm Channel.Tx Channel.TxCommit Channel.TxRollback *.Ack *.Nack *.Reject " +
			"Channel.ExchangeDeclare Channel.ExchangeDeclarePassive Channel.ExchangeBind Channel.ExchangeUnbind Channel.ExchangeDelete " +
			"Channel.QueueDeclare Channel.QueueDeclarePassive Channel.QueueInspect Channel.QueueBind Channel.QueueUnbind Channel.QueuePurge " +
			"Channel.QueueDelete": cannotBeLimited("only heartbeats end it, which catch a dead broker but not a slow one"),
		"Connection.CloseDeadline": givesUp(0),
		"Open":                     talks(func(c *call) value { return c.Answer(roundTripOn(c, c.Arg(0))) }),
		"Channel.Consume Channel.ConsumeWithContext": subscribes("a consumer"),
		"DeferredConfirmation.Wait DeferredConfirmation.WaitContext": talks(func(c *call) value {
			c.Perform(effects.Op{Protocol: trace.Other, Context: contextOf(c), Pooled: trace.Unknown})
			return c.Answer(c.Make.Reply(ir.Error))
		}),
	},
}
