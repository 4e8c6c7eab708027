package payloads

import (
	"encoding/json"
	"net/http"
	"time"
)

type session struct{ hc *http.Client }

// An Order is filled in from replies, which cannot replace its session.
type Order struct {
	ID      string
	session *session
}

func NewSession() *session { return &session{&http.Client{Timeout: time.Second}} }

func (s *session) Order() *Order {
	o := &Order{session: s}
	resp, _ := s.hc.Get("http://backend/") // want notimeout/fine
	json.NewDecoder(resp.Body).Decode(o)
	return o
}

func (o *Order) Cancel() { o.session.hc.Post("http://backend/"+o.ID, "", nil) } // want notimeout/fine

// A Cart gets its session after it is decoded.
type Cart struct{ session *session }

func (s *session) Carts() (carts map[string]*Cart) {
	resp, _ := s.hc.Get("http://backend/") // want notimeout/fine
	json.NewDecoder(resp.Body).Decode(&carts)
	for _, c := range carts {
		c.session = s
	}
	return carts
}

func (c *Cart) Empty() { c.session.hc.Post("http://backend/", "", nil) } // want notimeout/fine
