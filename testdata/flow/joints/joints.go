// Package joints has faults that one edit cures together, and some that only look so.
package joints

import (
	"context"
	"crypto/tls"
	"database/sql"
	"net"
	"net/http"
	"time"

	"google.golang.org/grpc"
	health "google.golang.org/grpc/health/grpc_health_v1"

	"fixtures/flow/joints/helper"
)

func OneConnection(address string) {
	conn, _ := grpc.NewClient(address) // want notimeout/joint `add an interceptor.*2 calls depend`
	peer := health.NewHealthClient(conn)
	peer.Check(context.Background(), nil) // want notimeout/context
	peer.Check(context.TODO(), nil)       // want notimeout/context
}

func OneCallNeedsNoInterceptor(address string) {
	conn, _ := grpc.NewClient(address)
	health.NewHealthClient(conn).Check(context.Background(), nil) // want notimeout/context `use context.WithTimeout$`
}

func OneContext(db *sql.DB) {
	ctx := context.Background()                // want notimeout/joint `2 calls depend`
	db.ExecContext(ctx, "DELETE FROM carts")   // want notimeout/context
	db.ExecContext(ctx, "DELETE FROM baskets") // want notimeout/context
}

// A deadline on this context would end the worker.
func ContextOfAWorker(db *sql.DB) {
	ctx := context.Background()
	for range time.Tick(time.Minute) {
		db.ExecContext(ctx, "DELETE FROM carts")   // want notimeout/context
		db.ExecContext(ctx, "DELETE FROM baskets") // want notimeout/context
	}
}

func OneServer(db *sql.DB) error {
	mux := http.NewServeMux()
	mux.HandleFunc("/a", func(_ http.ResponseWriter, r *http.Request) { db.PingContext(r.Context()) }) // want notimeout/context
	mux.HandleFunc("/b", func(_ http.ResponseWriter, r *http.Request) { db.PingContext(r.Context()) }) // want notimeout/context
	server := &http.Server{Handler: mux, ReadHeaderTimeout: time.Second}                               // want notimeout/fine notimeout/joint `timeout middleware`
	return server.ListenAndServe()
}

type feed struct{ client *http.Client }

func newFeed() *feed { return &feed{client: http.DefaultClient} } // want notimeout/joint `chosen here`

func (f *feed) Read(url string) (*http.Response, error) { return f.client.Get(url) } // want notimeout/call

func NewFeed() *feed { return newFeed() }

type Reader struct{}

func (Reader) read(client *http.Client, url string) { client.Get(url) } // want notimeout/call notimeout/call

func (r Reader) FirstToChoose(url string) {
	r.read(http.DefaultClient, url) // want notimeout/joint `chosen here`
}

func (r Reader) SecondToChoose(url string) {
	r.read(http.DefaultClient, url) // want notimeout/joint `chosen here`
}

func FirstToHandOver(url string) {
	helper.Fetch(http.DefaultClient, url) // want notimeout/call notimeout/joint `in helper.Fetch`
}

func SecondToHandOver(url string) {
	helper.Fetch(http.DefaultClient, url) // want notimeout/call notimeout/joint
}

var quick = &http.Client{Timeout: time.Second}

// Passing ctx on, with a deadline, mends both calls.
func OneContextForTwoRules(ctx context.Context, db *sql.DB, req *http.Request) {
	other := context.Background()
	db.PingContext(other)            // want notimeout/context
	quick.Do(req.WithContext(other)) // want notimeout/fine
}

var slow = &http.Client{Timeout: time.Minute} // want innerdeadline/joint `2 calls depend`

func OneClientUnderAWriteTimeout() error {
	mux := http.NewServeMux()
	mux.HandleFunc("/a", func(_ http.ResponseWriter, r *http.Request) { slow.Do(r.Clone(r.Context())) }) // want innerdeadline/longer lostdeadline/fine notimeout/fine
	mux.HandleFunc("/b", func(_ http.ResponseWriter, r *http.Request) { slow.Do(r.Clone(r.Context())) }) // want innerdeadline/longer lostdeadline/fine notimeout/fine
	server := &http.Server{Handler: mux, ReadTimeout: time.Second, WriteTimeout: time.Second}            // want notimeout/fine
	return server.ListenAndServe()
}

func EitherOfTwoConnections(address string, secure bool) {
	var conn net.Conn
	if dialer := (&net.Dialer{Timeout: time.Second}); secure {
		conn, _ = tls.DialWithDialer(dialer, "tcp", address, nil) // want notimeout/fine
	} else {
		conn, _ = dialer.Dial("tcp", address) // want notimeout/fine
	}
	conn.Read(make([]byte, 1)) // want notimeout/joint notimeout/connection notimeout/connection
}
