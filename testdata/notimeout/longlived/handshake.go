package longlived

import (
	"crypto/tls"
	"net"
	"time"
)

func relay(conn net.Conn) {
	for buffer := make([]byte, 64); ; {
		if _, err := conn.Read(buffer); err != nil { // want notimeout/fine
			return
		}
	}
}

// A session may idle, but not before it has begun.
func HandshakeOfASession(l net.Listener, config *tls.Config) {
	raw, _ := l.Accept() // want notimeout/fine
	conn := tls.Server(raw, config)
	if conn.Handshake() == nil { // want notimeout/connection `clear it afterwards`
		relay(conn)
	}
}

func HandshakeInTime(l net.Listener, config *tls.Config) {
	raw, _ := l.Accept() // want notimeout/fine
	conn := tls.Server(raw, config)
	conn.SetDeadline(time.Now().Add(time.Second))
	if conn.Handshake() == nil { // want notimeout/fine
		conn.SetDeadline(time.Time{})
		relay(conn)
	}
}
