package watchdogs

import (
	"context"
	"io"
	"net"
	"time"
)

func InterruptedByAContextThatNeverEnds() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	context.AfterFunc(ctx, func() { conn.SetDeadline(time.Unix(1, 0)) })
	io.ReadAll(conn) // want notimeout/connection
}

func InterruptedByADeadline() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	context.AfterFunc(ctx, func() { conn.SetDeadline(time.Unix(1, 0)) })
	io.ReadAll(conn) // want notimeout/fine
}

func InterruptedOnAWord(stop chan struct{}) {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	go func() {
		<-stop
		conn.SetDeadline(time.Now().Add(time.Second))
		conn.Write([]byte("bye")) // want notimeout/fine
	}()
	io.ReadAll(conn) // want notimeout/connection
}

func InterruptedBeforeItsOwnDeadline(stop chan struct{}) {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second) // want notimeout/fine
	conn.SetDeadline(time.Now().Add(time.Minute))
	go func() {
		<-stop
		conn.SetDeadline(time.Now())
	}()
	io.ReadAll(conn) // want notimeout/fine
}
