package limits

import (
	"context"
	"io"
	"net"
	"time"
)

func Greeting(addr string) ([]byte, error) {
	conn, err := net.DialTimeout("tcp", addr, time.Second)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	return readGreeting(ctx, conn)
}

func readGreeting(_ context.Context, conn net.Conn) ([]byte, error) {
	conn.SetReadDeadline(time.Now().Add(time.Minute))
	return io.ReadAll(conn)
}
