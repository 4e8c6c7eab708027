package excused

import (
	"context"
	"net"
	"time"
)

type relay struct{ started chan error }

// Start waits only until the goroutine listens.
func Start(ctx context.Context, r *relay) error {
	go r.serve()
	return <-r.started
}

func NewRelay() *relay { return &relay{make(chan error)} }

func (r *relay) serve() {
	listener, err := net.Listen("tcp", ":1")
	r.started <- err
	closed := make(chan struct{}, 1)
	closed <- struct{}{}
	for {
		if _, err := listener.Accept(); err != nil {
			return
		}
		net.DialTimeout("tcp", "backend:1", time.Second)
	}
}
