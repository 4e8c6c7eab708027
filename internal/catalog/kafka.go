package catalog

import (
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const (
	kafkaPath          = "github.com/segmentio/kafka-go"
	kafkaSeekDontCheck = 1 << 30 // with this flag, Seek may not ask the broker
)

// A kafka.Conn is the connection that it runs on.
var kafka = library{
	paths: []string{kafkaPath}, network: true,
	funcs: with(connRows, rows{
		"*":                    unlisted,
		"NewWriter":            builds(func(c *call) value { return c.NewLike(kafkaPath+":Writer", c.Arg(0)) }),
		"NewConn NewConnWith":  builds(passes(0)),
		"Writer.WriteMessages": talks(kafkaWrite),

		"Reader.ReadMessage Reader.FetchMessage ConsumerGroup.Next": subscribes("a consumer"),
		// The commit itself runs in the background, under deadlines of its own.
		"Reader.CommitMessages": talks(func(c *call) value {
			return exchange(c, c.Arg(0), withSomeLimit(c, c.Arg(1)))
		}),

		"Dial DialContext": talks(func(c *call) value {
			return dial(c, libraryLimit(c, contextOf(c), 10*time.Second), c.Arg(len(c.Args)-2), c.Last())
		}),
		"Dialer.Dial Dialer.DialContext": talks(func(c *call) value {
			return kafkaDial(c, throughDialer(c, contextOf(c), c.Arg(0)), c.Arg(len(c.Args)-2), c.Last())
		}),
		"DialPartition":        talks(func(c *call) value { return dial(c, libraryLimit(c, c.Arg(0), 10*time.Second), c.Arg(1), c.Last()) }),
		"Dialer.DialPartition": talks(func(c *call) value { return kafkaDial(c, throughDialer(c, c.Arg(1), c.Arg(0)), c.Arg(2), c.Last()) }),
		// The dialer's Timeout does not cover the look-up of the leader.
		"DialLeader":        talks(func(c *call) value { return dial(c, c.Arg(0), c.Arg(1), c.Arg(2)) }),
		"Dialer.DialLeader": talks(func(c *call) value { return kafkaDial(c, c.Arg(1), c.Arg(2), c.Arg(3)) }),
		"Dialer.LookupLeader Dialer.LookupPartition Dialer.LookupPartitions": talks(func(c *call) value {
			return c.Answer(lastResult(kafkaDial(c, c.Arg(1), c.Arg(2), c.Arg(3)), 2))
		}),
		"LookupPartition LookupPartitions Reader.SetOffsetAt Reader.ReadLag Transport.RoundTrip": underContext,
		"Generation.CommitOffsets": givesUp(0),
		// It is answered from the transport's cache, whose first filling has limits of its own.
		"Client.Metadata": talks(func(c *call) value {
			ctx := withSomeLimit(c, c.Arg(1))
			if abs.IsSet(c.Get(c.Arg(0), "Timeout")) && c.Seen(c.Arg(0)) {
				ctx = c.Contexts.ThroughClient(ctx, c.Arg(0), "Timeout")
			}
			return c.Answer(exchange(c, c.Arg(0), ctx))
		}),

		"Conn.ReadMessage Conn.ReadBatch Conn.ReadBatchWith": talks(func(c *call) value {
			return c.Answer(errorOf(c, c.Perform(effects.Op{Protocol: trace.Socket, Conn: c.Arg(0), LongLived: "a consumer"})))
		}),
		"Conn.ApiVersions Conn.Controller Conn.Brokers Conn.ReadPartitions Conn.ReadOffset Conn.ReadOffsets Conn.ReadFirstOffset Conn.ReadLastOffset": talks(func(c *call) value {
			return c.Answer(c.Conns.Exchange(func() value { return connIO(c, false) }))
		}),
		// These wait for their answer under the write deadline.
		"Conn.WriteMessages Conn.WriteCompressedMessages Conn.WriteCompressedMessagesAt Conn.CreateTopics Conn.DeleteTopics": talks(func(c *call) value {
			return c.Answer(connIO(c, true))
		}),
		"Conn.Seek": talks(func(c *call) value {
			if whence, known := abs.IntOf(c.Arg(2)); !known || whence&kafkaSeekDontCheck != 0 {
				return c.Answer(aside(c, effects.Op{Protocol: trace.Socket, Conn: c.Arg(0), Context: c.Make.Unknown(ir.Context)}))
			}
			return c.Answer(roundTripOn(c, c.Arg(0)))
		}),
		"Batch.Read Batch.ReadMessage NewConsumerGroup ReadAll *.UserData": plain,
	}),
	rest: func(name string, in ir.Classes) (row, bool) {
		return talks(func(c *call) value {
			return c.Answer(exchange(c, c.Arg(0), c.Contexts.ThroughClient(c.Arg(1), c.Arg(0), "Timeout")))
		}), strings.HasPrefix(name, "Client.") && in.At(1) == ir.Context
	},
}

var kafkaHelpers = library{paths: []string{kafkaPath + "/..."}, plain: true, funcs: rows{"*": plain}}

var kafkaTopics = library{paths: []string{kafkaPath + "/topics"}, network: true, plain: true, funcs: rows{"*": unlisted}}

// kafkaDial connects through the Dialer that is the receiver. Its SASL exchange obeys
// neither the Timeout nor the context, only what a DialFunc does to the connection.
func kafkaDial(c *call, ctx, network, address value) value {
	dialer := c.Arg(0)
	if mechanism := c.Get(dialer, "SASLMechanism"); !abs.IsSet(mechanism) || !c.Seen(dialer) {
		return dial(c, ctx, network, address)
	}
	conn := c.NewWith(connType, fields{networkField: network, addressField: address})
	if custom := c.Get(dialer, "DialFunc"); abs.IsSet(custom) {
		conn = abs.Result(c.Apply(custom, "css:Ne", ctx, network, address), 0)
	}
	return abs.Results(conn, handshake(c, conn, "DialFunc"))
}

func kafkaWrite(c *call) value {
	writer := c.Arg(0)
	if async, known := abs.Known(c.Get(writer, "Async")); async && known {
		return nil
	}
	try := func() value {
		limit := abs.Or(c.Get(writer, "WriteTimeout"), abs.Duration(10*time.Second))
		op := exchangeOp(c, writer, c.Contexts.WithLimit(c.Arg(1), trace.LimitLibrary, limit))
		op.Pooled = trace.Fine // messages are gathered into batches
		return errorOf(c, c.Perform(op))
	}
	if !c.Seen(writer) {
		return try()
	}
	return c.Net.Retry(effects.Policy{
		Name: "kafka-go", Built: c.Site(writer), Client: true, Builtin: true, Attempts: abs.Or(c.Get(writer, "MaxAttempts"), abs.Int(10)),
		Try: try, Again: abs.Failed,
		Wait: func(n int, _ value) value {
			return abs.Duration(min(time.Duration((n+1)*(n+1))*100*time.Millisecond, time.Second))
		},
	})
}
