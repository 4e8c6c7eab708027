package resil

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// These tests check what a fake cannot: how net/http behaves on real sockets.

func clientOf(srv *httptest.Server) *http.Client {
	return &http.Client{Transport: NewTransport(TransportConfig{
		Base:   srv.Client().Transport,
		Policy: Policy{Backoff: Backoff{Base: time.Millisecond}},
	})}
}

func mustDo(t *testing.T, client *http.Client, req *http.Request) *http.Response {
	t.Helper()
	resp, err := client.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	return resp
}

func TestLoopbackBrokenConnectionIsRetried(t *testing.T) {
	for proto, http2 := range map[string]bool{"HTTP/1.1": false, "HTTP/2.0": true} {
		var hits atomic.Int64
		srv := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			b, err := io.ReadAll(r.Body)
			wantErr(t, err, nil)
			if hits.Add(1) < 3 {
				panic(http.ErrAbortHandler)
			}
			_, err = w.Write(b)
			wantErr(t, err, nil)
		}))
		srv.EnableHTTP2 = http2
		srv.StartTLS()
		t.Cleanup(srv.Close)

		resp := mustDo(t, clientOf(srv), newRequest(context.Background(), t, "PUT", srv.URL, strings.NewReader("payload")))
		wantEqual(t, "protocol", resp.Proto, proto)
		wantEqual(t, "echo", readAndClose(t, resp), "payload")
	}
}

func TestLoopbackConnectionIsReused(t *testing.T) {
	peers := make(chan string, 4)
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		peers <- r.RemoteAddr
		if len(peers) == 1 {
			http.Error(w, "not yet", http.StatusBadGateway)
		}
	}))
	defer srv.Close()
	client := clientOf(srv)

	for range 2 {
		_, err := roundTrip(client.Transport, newRequest(context.Background(), t, "GET", srv.URL, nil))
		wantErr(t, err, nil)
		client.CloseIdleConnections()
	}

	wantEqual(t, "requests", len(peers), 3)
	first, retry, later := <-peers, <-peers, <-peers
	wantEqual(t, "connection of the retry", retry, first)
	wantEqual(t, "reused after CloseIdleConnections", later == first, false)
}

func TestLoopbackUpgradedBodyIsWritable(t *testing.T) {
	srv := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		conn, in, err := http.NewResponseController(w).Hijack()
		if err != nil {
			t.Error(err)
			return
		}
		const upgrade = "HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: echo\r\n\r\n"
		// The client's assertions cover any failure here.
		_, _ = io.Copy(conn, io.MultiReader(strings.NewReader(upgrade), io.LimitReader(in, 4)))
		_ = conn.Close()
	}))
	defer srv.Close()

	req := newRequest(context.Background(), t, "GET", srv.URL, nil)
	req.Header = header("Connection", "Upgrade", "Upgrade", "echo")
	resp := mustDo(t, clientOf(srv), req)
	w, ok := resp.Body.(io.Writer)
	if !ok {
		t.Fatalf("body of a %d is a %T, want an io.Writer", resp.StatusCode, resp.Body)
	}
	_, err := io.WriteString(w, "ping")
	wantErr(t, err, nil)
	wantEqual(t, "echo", readAndClose(t, resp), "ping")
}
