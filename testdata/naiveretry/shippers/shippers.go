// Package shippers has loops that dial only when they have no connection.
package shippers

import (
	"net"
	"time"
)

type queue interface{ TryNext() ([]byte, bool) }

type Shipper struct {
	address string
	conn    net.Conn
	lines   queue
}

func (s *Shipper) next() []byte {
	for {
		if line, ok := s.lines.TryNext(); ok {
			return line
		}
		time.Sleep(10 * time.Millisecond)
	}
}

func (s *Shipper) send(line []byte) (err error) {
	if s.conn == nil {
		if s.conn, err = net.DialTimeout("tcp", s.address, time.Second); err != nil {
			return err
		}
	}
	s.conn.SetDeadline(time.Now().Add(time.Second))
	if _, err = s.conn.Write(line); err != nil {
		s.conn = nil
	}
	return err
}

// Consume drops a line that it cannot send, and waits only for the next one.
func (s *Shipper) Consume() {
	for {
		s.send(s.next())
	}
}

// Heartbeat keeps its pace whether or not the dial fails.
func (s *Shipper) Heartbeat() {
	for {
		s.send([]byte("alive"))
		time.Sleep(time.Minute)
	}
}

// Insist waits for the next line like Consume, and has a pause of its own for a failure.
func (s *Shipper) Insist() {
	for { // want naiveretry/fixed-pause
		if err := s.send(s.next()); err != nil {
			time.Sleep(time.Second)
		}
	}
}

func (s *Shipper) await(filled <-chan struct{}) []byte {
	for {
		if line, ok := s.lines.TryNext(); ok {
			return line
		}
		<-filled
	}
}

func (s *Shipper) sendThrice(line []byte) {
	for range 3 { // want naiveretry/fixed-pause
		if s.send(line) == nil {
			return
		}
		time.Sleep(time.Second)
	}
}

// Drain is no second retry around that of sendThrice.
func (s *Shipper) Drain(filled <-chan struct{}) {
	for {
		s.sendThrice(s.await(filled))
	}
}

// Supervise waits for an event only while it has a connection.
func (s *Shipper) Supervise(idle <-chan struct{}) {
	for { // want naiveretry/fixed-pause
		if s.send(nil) != nil {
			time.Sleep(time.Second)
			continue
		}
		<-idle
	}
}
