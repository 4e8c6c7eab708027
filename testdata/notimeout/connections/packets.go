package connections

import "net"

// A raw socket has no handshake, and its packet is sent or dropped at once.
func Ping(host string) {
	conn, _ := net.Dial("ip4:icmp", host)
	conn.Write([]byte{8, 0})
	conn.Read(make([]byte, 64)) // want notimeout/connection
}
