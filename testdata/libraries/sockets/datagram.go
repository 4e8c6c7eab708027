package sockets

import "net"

func DialsDatagramsOnAnyNetwork(network string, address *net.UDPAddr) { // want call/none
	net.DialUDP(network, nil, address)
}
