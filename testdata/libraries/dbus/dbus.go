package dbus

import (
	"net"

	"github.com/godbus/dbus/v5"
)

func SameMachine() {
	bus, _ := dbus.ConnectSystemBus()
	bus.Object("org.freedesktop.systemd1", "/").Call("org.freedesktop.DBus.Peer.Ping", 0)
	net.Dial("tcp", "a.example:80") // want notimeout/call
}
