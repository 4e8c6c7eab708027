package indirect

import (
	"net/http"
	"time"
)

type (
	Cursor interface {
		Proceed(req *http.Request) (*http.Response, error)
	}
	Step interface {
		Take(cursor Cursor, req *http.Request) (*http.Response, error)
	}
	cursor struct {
		steps []Step
		next  int
	}
)

// Its place in the chain is in a field, so each step seems to start the chain again.
func (c *cursor) Proceed(req *http.Request) (*http.Response, error) {
	if c.next++; c.next <= len(c.steps) {
		return c.steps[c.next-1].Take(c, req)
	}
	return http.DefaultTransport.RoundTrip(req)
}

type Repeater struct{}

func (Repeater) Take(cursor Cursor, req *http.Request) (*http.Response, error) {
	return repeat(cursor, req)
}

func repeat(cursor Cursor, req *http.Request) (resp *http.Response, err error) {
	if resp, err = cursor.Proceed(req); err != nil { // want unsaferetry/unknown
		time.Sleep(time.Second)
		return repeat(cursor, req) // want naiveretry/fixed-pause
	}
	return resp, nil
}

func SendsThroughItsCursor(req *http.Request) { (&cursor{steps: []Step{Repeater{}}}).Proceed(req) }
