package sockets

import "net"

func DatagramOnAnyConnection(conns chan *net.UDPConn, to *net.UDPAddr) { // want call/none
	conn := <-conns
	conn.WriteToUDP(nil, to)
	conn.WriteTo(nil, to)
}
