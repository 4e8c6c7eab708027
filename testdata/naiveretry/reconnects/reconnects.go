// Package reconnects has dials whose address or greeting may differ each time.
package reconnects

import (
	"bufio"
	"errors"
	"net"
	"time"
)

type session struct {
	address  func() string
	nextSlot time.Time
}

func (s *session) open() error {
	if wait := time.Until(s.nextSlot); wait > 0 {
		time.Sleep(wait)
	}
	conn, err := net.DialTimeout("tcp", s.address(), time.Second)
	if err != nil {
		return err
	}
	conn.SetDeadline(time.Now().Add(time.Second))
	if greeting, _ := bufio.NewReader(conn).ReadString('\n'); greeting != "hello\n" {
		return errors.New("unexpected greeting")
	}
	return nil
}

func (s *session) ReconnectBehindLimiter() {
	for wait := time.Second; s.open() != nil; wait = min(2*wait, time.Minute) { // want naiveretry/no-jitter
		time.Sleep(wait)
	}
}

func (s *session) FailOver() {
	for range 3 {
		if s.open() == nil {
			return
		}
	}
}
