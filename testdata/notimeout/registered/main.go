// Command registered gives clients to objects whose methods it is never seen to call.
package main

import (
	"database/sql"
	"net/http"
	"time"

	"fixtures/notimeout/registered/hooks"
	"fixtures/notimeout/registered/jobs"
)

func main() { // want notimeout/unknown `hooks.go:14` notimeout/context `hooks.go:33`
	bare := &http.Client{} // want notimeout/client `hooks.go`
	jobs.Register("bare", hooks.New(bare))

	jobs.Register("bounded", hooks.New(&http.Client{Timeout: time.Second}))
	jobs.Register("with a context", hooks.Caller{Client: &http.Client{}})

	late := &http.Client{}
	jobs.Register("bounded afterwards", hooks.New(late))
	late.Timeout = time.Second

	db, _ := sql.Open("pgx", "postgres://db.example/shop")
	jobs.Register("behind an interface", &hooks.Monitor{DB: db})
	jobs.Register("unseen", hooks.New(<-make(chan *http.Client)))

	own := &http.Client{} // want notimeout/client
	jobs.Register("the program's own", &pinger{own})
}

type pinger struct{ client *http.Client }

func (p pinger) Ping(url string) { p.client.Get(url) }
