package sockets

import (
	"bufio"
	"compress/flate"
	"net"
	"time"
)

// Upgraded has one deadline, whether or not it compresses.
func Upgraded(compress bool) {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	out := bufio.NewWriter(conn)
	if compress {
		deflated, _ := flate.NewWriter(conn, 1)
		out = bufio.NewWriter(deflated)
	}
	conn.SetWriteDeadline(time.Now().Add(time.Second))
	out.Flush() // want notimeout/fine
}
