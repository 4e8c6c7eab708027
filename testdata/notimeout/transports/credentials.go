package transports

import (
	"database/sql"
	"net/http"
	"time"
)

type signing struct{ keys *sql.DB }

// The query is no part of the request that it signs, and the client's Timeout does not end it.
func (s signing) RoundTrip(req *http.Request) (*http.Response, error) {
	s.keys.QueryRow("SELECT secret FROM keys") // want notimeout/sql
	return http.DefaultTransport.RoundTrip(req)
}

func SignedWithAStoredKey(url string) {
	keys, _ := sql.Open("pgx", "postgres://db.example/keys")
	client := &http.Client{Timeout: time.Second, Transport: signing{keys}}
	client.Get(url) // want notimeout/fine
}
