package msgpack

import (
	"net"
	"time"

	"github.com/hashicorp/go-msgpack/v2/codec"
)

func Ask(address string, reply any) error {
	conn, _ := net.DialTimeout("tcp", address, time.Second)             // want notimeout/fine
	return codec.NewDecoder(conn, &codec.MsgpackHandle{}).Decode(reply) // want notimeout/connection
}

func AskInTime(address string, reply any) error {
	conn, _ := net.DialTimeout("tcp", address, time.Second) // want notimeout/fine
	conn.SetDeadline(time.Now().Add(time.Second))
	return codec.NewDecoder(conn, &codec.MsgpackHandle{}).Decode(reply) // want notimeout/fine
}
