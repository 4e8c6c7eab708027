//go:build go1.25

// synctest needs the timers of Go 1.23, which go.mod does not ask for.
//go:debug asynctimerchan=0

package resil

import (
	"context"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// bubble runs f on virtual time with seeded jitter.
func bubble(t *testing.T, f func(*testing.T)) {
	seed(t, 1)
	synctest.Test(t, f)
}

func runBubble(t *testing.T, name string, f func(*testing.T)) {
	t.Run(name, func(t *testing.T) { bubble(t, f) })
}

func withTimeout(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), d)
	t.Cleanup(cancel)
	return ctx
}

func cancelledAfter(t *testing.T, d time.Duration) context.Context {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(d, cancel)
	return ctx
}

// work takes d, unless ctx ends first.
func work(ctx context.Context, d time.Duration) error {
	if d == 0 {
		// A timer that is due fires on its reader's thread. Several at once in a bubble crash Go 1.26's race detector.
		return nil
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// serve runs a real HTTP server on in-memory pipes, which virtual time can see
// through, and returns a transport that reaches it whatever the URL.
func serve(t *testing.T, h http.Handler) http.RoundTripper {
	l := &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
	srv := &http.Server{Handler: h}
	go func() { wantErr(t, srv.Serve(l), http.ErrServerClosed) }()
	t.Cleanup(func() {
		wantErr(t, srv.Close(), nil)
		synctest.Wait()
	})
	return &http.Transport{DialContext: l.dial}
}

type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *pipeListener) dial(context.Context, string, string) (net.Conn, error) {
	client, server := net.Pipe()
	select {
	case l.conns <- server:
		return client, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case c := <-l.conns:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *pipeListener) Addr() net.Addr { return &net.UnixAddr{Net: "pipe"} }
