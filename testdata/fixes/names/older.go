//go:build go1.21

package names

import "net"

// Go 1.21 has no math/rand/v2.
func Older() (conn net.Conn, err error) {
	for i := 0; i < 3; i++ {
		if conn, err = net.Dial("tcp", "a.test:1"); err == nil {
			break
		}
	}
	return conn, err
}
