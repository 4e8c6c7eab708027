package names

import (
	"math"
	"net"
	"time"
)

// The fix takes away the last use of math.
func Unused() (conn net.Conn, err error) {
	for i := 0; ; i++ {
		if conn, err = net.DialTimeout("tcp", "a.test:1", time.Second); err == nil {
			return conn, nil
		}
		time.Sleep(time.Duration(math.Pow(1, float64(i))) * time.Second)
	}
}
