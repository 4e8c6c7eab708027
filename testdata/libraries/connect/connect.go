package connect

import (
	"context"
	"database/sql"
	"errors"
	"net/http"
	"time"

	"connectrpc.com/connect"
	"github.com/resilint/resilint/resil"
)

type message struct{ Text string }

func deadline(next connect.UnaryFunc) connect.UnaryFunc {
	return func(ctx context.Context, request connect.AnyRequest) (connect.AnyResponse, error) {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		return next(ctx, request)
	}
}

func NoTimeout(url string) {
	client := connect.NewClient[message, message](&http.Client{}, url, connect.WithGRPC()) // want notimeout/client
	client.CallUnary(context.Background(), connect.NewRequest(&message{}))
}

func Timeout(url string) {
	client := connect.NewClient[message, message](&http.Client{Timeout: time.Second}, url)
	client.CallUnary(context.Background(), connect.NewRequest(&message{})) // want notimeout/fine
}

func Interceptor(url string) {
	option := connect.WithInterceptors(connect.UnaryInterceptorFunc(deadline))
	client := connect.NewClient[message, message](http.DefaultClient, url, connect.WithClientOptions(option))
	client.CallUnary(context.Background(), connect.NewRequest(&message{})) // want notimeout/fine
}

func RetriesAll(ctx context.Context, client *connect.Client[message, message], m *message) {
	for attempt := range 3 {
		if _, err := client.CallUnary(ctx, connect.NewRequest(m)); err == nil { // want notimeout/fine retrylogical/grpc
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func RetriesByCode(ctx context.Context, client *connect.Client[message, message], m *message) {
	for attempt := range 3 {
		if _, err := client.CallUnary(ctx, connect.NewRequest(m)); connect.CodeOf(err) != connect.CodeUnavailable { // want notimeout/fine retrylogical/fine
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func RetriesByType(ctx context.Context, client *connect.Client[message, message], m *message) {
	for attempt := range 3 {
		_, err := client.CallUnary(ctx, connect.NewRequest(m)) // want notimeout/fine retrylogical/fine
		if failure := new(connect.Error); !errors.As(err, &failure) || failure.Code() != connect.CodeUnavailable {
			return
		}
		resil.Backoff{}.Wait(ctx, attempt)
	}
}

func Serve(db *sql.DB) error {
	mux := http.NewServeMux()
	mux.Handle("/limited", connect.NewUnaryHandlerSimple("/limited", func(ctx context.Context, m *message) (*message, error) {
		return m, db.PingContext(ctx) // want notimeout/fine
	}, connect.WithInterceptors(connect.UnaryInterceptorFunc(deadline))))
	mux.Handle("/open", connect.NewUnaryHandlerSimple("/open", func(ctx context.Context, m *message) (*message, error) {
		return m, db.PingContext(ctx) // want notimeout/unknown `whichever the client of the RPC sends`
	}))
	return (&http.Server{Handler: mux, ReadTimeout: time.Second}).ListenAndServe() // want notimeout/fine
}
