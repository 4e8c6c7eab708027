package connections

import (
	"io"
	"net"
	"time"
)

// A peer is the part of a connection that this package needs.
type peer interface {
	io.Writer
	SetWriteDeadline(time.Time) error
	SetReadDeadline(time.Time) error
}

type dialer interface {
	Dial(address string) (net.Conn, error)
}

func greetInTime(p peer) {
	p.SetWriteDeadline(time.Now().Add(time.Second))
	p.Write([]byte("hello")) // want notimeout/fine
}

func greetTheWrongWay(p peer) {
	p.SetReadDeadline(time.Now().Add(time.Second))
	p.Write([]byte("hello")) // want notimeout/unknown
}

func OnAConnectionFromOutOfSight(pick func() dialer) {
	conn, _ := pick().Dial("peer:1")
	greetInTime(conn)
	other, _ := pick().Dial("peer:2")
	greetTheWrongWay(other)
}
