package quic

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
)

func Asks(address string) {
	conn, _ := quic.DialAddr(context.Background(), address, nil, nil) // want notimeout/fine
	stream, _ := conn.OpenStream()
	io.ReadFull(stream, make([]byte, 2)) // want notimeout/connection
}

func AsksInTime(address string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	conn, _ := quic.DialAddr(ctx, address, nil, nil) // want notimeout/fine
	defer conn.CloseWithError(0, "")
	stream, _ := conn.OpenStreamSync(ctx) // want notimeout/fine
	defer stream.Close()
	stream.SetDeadline(time.Now().Add(time.Second))
	stream.Write([]byte("?"))            // want notimeout/fine
	io.ReadFull(stream, make([]byte, 2)) // want notimeout/fine
}

func Accepts(address string) {
	listener, _ := quic.ListenAddr(address, nil, nil)
	for {
		if _, err := listener.Accept(context.Background()); err != nil { // want notimeout/fine
			return
		}
	}
}

func Gets(url string) {
	(&http.Client{Transport: &http3.Transport{}}).Get(url)                       // want notimeout/client
	(&http.Client{Transport: &http3.Transport{}, Timeout: time.Second}).Get(url) // want notimeout/fine
}

func Serves() {
	handler := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		out, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "http://backend/", nil)
		http.DefaultTransport.RoundTrip(out) // want notimeout/context
	})
	(&http3.Server{Handler: handler}).ListenAndServe()
}
