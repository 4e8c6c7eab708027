// Package importer imports resil, so its fixes call that even without -helpers.
package importer

import (
	"net"
	"time"

	"github.com/resilint/resilint/resil"
)

func Dial() (conn net.Conn, err error) {
	for i := range 3 {
		if conn, err = net.DialTimeout("tcp", "a.test:1", time.Second); !resil.IsTransient(err) {
			break
		}
		time.Sleep(time.Duration(i+1) * time.Second)
	}
	return conn, err
}
