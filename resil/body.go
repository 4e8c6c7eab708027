package resil

import (
	"io"
	"net/http"
	"time"
)

// Draining a response saves its connection, which is worth only so much.
const (
	maxDrainBytes = 64 << 10
	maxDrainTime  = 100 * time.Millisecond
)

// discard drains and closes a response that the caller will not see.
// abort must interrupt a read of the body.
func discard(resp *http.Response, abort func()) {
	timer := time.AfterFunc(maxDrainTime, abort)
	defer timer.Stop()
	// An error here costs the connection and nothing else.
	_, _ = io.CopyN(io.Discard, resp.Body, maxDrainBytes)
	_ = resp.Body.Close()
}

// onClose returns a body that calls done whenever it has closed rc.
func onClose(rc io.ReadCloser, done func()) io.ReadCloser {
	b := &body{rc, done}
	if w, ok := rc.(io.Writer); ok {
		// The body of a 101 Switching Protocols is the connection.
		return struct {
			*body
			io.Writer
		}{b, w}
	}
	return b
}

type body struct {
	io.ReadCloser
	done func()
}

func (b *body) Close() error {
	defer b.done()
	return b.ReadCloser.Close()
}
