package endings

import (
	"net"
	"time"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func mustAfterAll(err error) { must(err) }

// No failure gets past the helper.
func PanicsInAHelper(address string) net.Conn {
	for {
		conn, err := net.DialTimeout("tcp", address, time.Second)
		if mustAfterAll(err); err == nil {
			return conn
		}
	}
}

func assert(ok bool) {
	if !ok {
		panic("assertion failed")
	}
}

func AssertsInAHelper(address string) net.Conn {
	for {
		conn, err := net.DialTimeout("tcp", address, time.Second)
		if assert(err == nil); err == nil {
			return conn
		}
	}
}
