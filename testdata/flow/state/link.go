package state

import (
	"net"
	"time"
)

type link struct {
	conn net.Conn
	up   bool
}

func (l *link) open() {
	if conn, err := net.DialTimeout("tcp", "peer:1", time.Second); err == nil { // want notimeout/fine
		l.conn, l.up = conn, true
	}
}

func (l *link) send() {
	if !l.up {
		l.open()
		return
	}
	l.conn.Write(nil) // want notimeout/connection `link.go:14`
}

func ConnectionOfAnEarlierTurn() {
	for l := new(link); ; time.Sleep(time.Minute) {
		l.send()
	}
}
