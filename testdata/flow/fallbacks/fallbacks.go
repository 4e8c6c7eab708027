// Package fallbacks has an interface value that is made only after an error.
package fallbacks

import (
	"errors"
	"net"
	"time"
)

type lease interface{ renew() error }

type remoteLease struct{ addr string }

func (l *remoteLease) renew() error {
	conn, err := net.DialTimeout("tcp", l.addr, time.Second)
	if err != nil {
		return err
	}
	return conn.Close()
}

var ErrNoLeader = errors.New("no leader")

func leadIfNobodyDoes(findLeader func() error, addr string) lease {
	if findLeader() == ErrNoLeader {
		return &remoteLease{addr}
	}
	return nil
}

func Lead(findLeader func() error, addr string) {
	held := leadIfNobodyDoes(findLeader, addr)
	if held == nil {
		return
	}
	for held.renew() != nil { // want naiveretry/fixed-pause
		time.Sleep(time.Second)
	}
}
