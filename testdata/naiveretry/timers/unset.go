package timers

import (
	"net"
	"time"
)

type redialling struct{ interval time.Duration }

func (r *redialling) dial(address string) net.Conn {
	for ticker := time.NewTicker(r.interval); ; <-ticker.C { // want naiveretry/fixed-pause
		if conn, err := net.DialTimeout("tcp", address, time.Second); err == nil {
			return conn
		}
	}
}

// A ticker cannot have a period of zero.
func PeriodIsSetOutOfSight(address string) net.Conn { return new(redialling).dial(address) }
