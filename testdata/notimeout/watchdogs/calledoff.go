package watchdogs

import (
	"context"
	"io"
	"net"
	"time"
)

func greet(conn net.Conn) {
	timer := time.AfterFunc(time.Second, func() { conn.Close() })
	defer timer.Stop()
	conn.Write([]byte("hello")) // want notimeout/fine
}

func OnlyForTheGreeting() {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	greet(conn)
	io.ReadAll(conn) // want notimeout/connection
}

func StoppedAndReset() {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	timer := time.AfterFunc(time.Second, func() { conn.Close() })
	timer.Stop()
	timer.Reset(time.Second)
	io.ReadAll(conn) // want notimeout/fine
}

func StoppedAfterAnError() {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	timer := time.AfterFunc(time.Second, func() { conn.Close() })
	if _, err := conn.Write([]byte("hello")); err != nil { // want notimeout/fine
		timer.Stop()
		return
	}
	io.ReadAll(conn) // want notimeout/fine
}

func TimerOfAGoroutine() {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	timer := time.NewTimer(time.Second)
	go func() {
		<-timer.C
		conn.Close()
	}()
	conn.Write([]byte("hello")) // want notimeout/fine
	timer.Stop()
	io.ReadAll(conn) // want notimeout/connection
}

func NoLongerAfterTheContext(ctx context.Context) {
	conn, _ := new(net.Dialer).DialContext(ctx, "tcp", "a:1") // want notimeout/fine
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	conn.Write([]byte("hello")) // want notimeout/fine
	stop()
	io.ReadAll(conn) // want notimeout/connection
}

func ToldThatItIsDone(ctx context.Context) {
	conn, _ := new(net.Dialer).DialContext(ctx, "tcp", "a:1") // want notimeout/fine
	done := make(chan struct{})
	go func() {
		select {
		case <-ctx.Done():
			conn.Close()
		case <-done:
		}
	}()
	conn.Write([]byte("hello")) // want notimeout/fine
	close(done)
	io.ReadAll(conn) // want notimeout/connection
}
