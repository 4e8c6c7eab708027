package connections

import (
	"net"
	"time"
)

type dialOptions struct{ timeout time.Duration }

func dialWith(address string, options dialOptions) (net.Conn, error) {
	return net.DialTimeout("tcp", address, options.timeout) // want notimeout/call `a timeout of zero means none`
}

func OptionIsLeftOut(address string) (net.Conn, error) { return dialWith(address, dialOptions{}) }
