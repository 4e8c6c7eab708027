// Package bodies has retried uploads whose body is or is not read anew.
package bodies

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"strings"
)

func fileReadOnce(c *http.Client, u string, f *os.File) (resp *http.Response, err error) {
	for range 3 { // want naiveretry/no-pause
		req, _ := http.NewRequest(http.MethodPut, u, io.NopCloser(f)) // want unsaferetry/spent-body
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

func fileRewound(c *http.Client, u string, f *os.File) (resp *http.Response, err error) {
	for range 3 { // want naiveretry/no-pause
		if _, err = f.Seek(0, io.SeekStart); err != nil {
			break
		}
		req, _ := http.NewRequest(http.MethodPut, u, io.NopCloser(f)) // want unsaferetry/fine
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

func readerSharedByAttempts(c *http.Client, u, doc string) (resp *http.Response, err error) {
	body := strings.NewReader(doc)
	for range 3 { // want naiveretry/no-pause
		req, _ := http.NewRequest(http.MethodPut, u, body) // want unsaferetry/spent-body
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

func requestReused(c *http.Client, u string, body io.Reader) (resp *http.Response, err error) {
	req, _ := http.NewRequest(http.MethodPut, u, body) // want unsaferetry/spent-body
	for range 3 {                                      // want naiveretry/no-pause
		if resp, err = c.Do(req.Clone(req.Context())); err == nil {
			break
		}
	}
	return resp, err
}

func bodyReplacedForEachAttempt(c *http.Client, u string, doc []byte) (resp *http.Response, err error) {
	req, _ := http.NewRequest(http.MethodPut, u, bytes.NewReader(doc)) // want unsaferetry/fine
	for range 3 {                                                      // want naiveretry/no-pause
		req.Body = io.NopCloser(bytes.NewReader(doc))
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

func bufferRefilled(c *http.Client, u string, doc any) (resp *http.Response, err error) {
	var buf bytes.Buffer
	for range 3 { // want naiveretry/no-pause
		buf.Reset()
		if err = json.NewEncoder(&buf).Encode(doc); err != nil {
			break
		}
		req, _ := http.NewRequest(http.MethodPut, u, &buf) // want unsaferetry/fine
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

func requestWithoutBodyReused(c *http.Client, u string) (resp *http.Response, err error) {
	req, _ := http.NewRequest(http.MethodDelete, u, http.NoBody) // want unsaferetry/fine
	for range 3 {                                                // want naiveretry/no-pause
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

// A ring is a reader that only its own methods can rewind.
type ring struct {
	data []byte
	at   int
}

func (r *ring) Read(p []byte) (int, error) {
	n := copy(p, r.data[r.at:])
	if r.at += n; n == 0 {
		return 0, io.EOF
	}
	return n, nil
}

func (r *ring) Seek(offset int64, _ int) (int64, error) { // want call/none
	r.at = int(offset)
	return offset, nil
}

func ownReaderRewound(c *http.Client, u string, doc []byte) (resp *http.Response, err error) {
	var body io.ReadSeeker = &ring{data: doc}
	req, _ := http.NewRequest(http.MethodPut, u, body) // want unsaferetry/fine
	for range 3 {                                      // want naiveretry/no-pause
		body.Seek(0, io.SeekStart)
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

func ownReaderSpent(c *http.Client, u string, doc []byte) (resp *http.Response, err error) {
	req, _ := http.NewRequest(http.MethodPut, u, &ring{data: doc}) // want unsaferetry/spent-body
	for range 3 {                                                  // want naiveretry/no-pause
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

// A Tape is a reader that its caller supplies.
type Tape struct {
	data []byte
	at   int
}

func (t *Tape) Read(p []byte) (int, error) {
	n := copy(p, t.data[t.at:])
	t.at += n
	return n, nil
}

func (t *Tape) Restart() { t.at = 0 }

func callersTapeRestarted(c *http.Client, u string, tape *Tape) (resp *http.Response, err error) {
	for range 3 { // want naiveretry/no-pause
		tape.Restart()
		req, _ := http.NewRequest(http.MethodPut, u, tape) // want unsaferetry/fine
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}

func callersTapeReadOnce(c *http.Client, u string, tape *Tape) (resp *http.Response, err error) {
	for range 3 { // want naiveretry/no-pause
		req, _ := http.NewRequest(http.MethodPut, u, tape) // want unsaferetry/spent-body
		if resp, err = c.Do(req); err == nil {
			break
		}
	}
	return resp, err
}
