package main

import (
	"context"
	"database/sql"
	"net/http"
	"time"

	"go.uber.org/fx"
)

func main() {
	fx.New(
		storage,
		fx.Supply(&settings{limit: time.Second}),
		fx.Provide(
			newPatientClient,
			fx.Annotate(newPromptClient, fx.ResultTags(`name:"prompt"`)),
			fx.Annotate(newRates, fx.ParamTags(`name:"prompt"`), fx.As(new(route)), fx.ResultTags(`group:"routes"`)),
			fx.Annotated{Group: "routes", Target: newOrders},
			newAuditor,
		),
		fx.Invoke(serve, func(a *auditor) { a.report() }),
	).Run()
}

var storage = fx.Module("storage", fx.Provide(func() (*sql.DB, error) { return sql.Open("pgx", "") }))

type settings struct{ limit time.Duration }

func newPatientClient() *http.Client { return &http.Client{} } // want notimeout/client

func newPromptClient(s *settings) *http.Client { return &http.Client{Timeout: s.limit} }

type route interface {
	http.Handler
	pattern() string
}

type rates struct{ Client *http.Client }

func newRates(client *http.Client) *rates { return &rates{client} }

func (*rates) pattern() string { return "/rates" } // want call/none

func (h *rates) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	req, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, "http://rates", nil)
	h.Client.Do(req) // want notimeout/fine
}

type orders struct{ DB *sql.DB }

func newOrders(db *sql.DB) route { return &orders{db} }

func (*orders) pattern() string { return "/orders" } // want call/none

func (h *orders) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	h.DB.ExecContext(r.Context(), "DELETE FROM orders") // want notimeout/context `the server puts no deadline`
}

type auditor struct{ Patient, Prompt *http.Client }

type clients struct {
	fx.In
	Patient *http.Client
	Prompt  *http.Client `name:"prompt"`
}

func newAuditor(in clients) *auditor { return &auditor{in.Patient, in.Prompt} }

func (a *auditor) report() {
	a.Patient.Get("http://audit")
	a.Prompt.Get("http://audit") // want notimeout/fine
}

type parts struct {
	fx.In
	Lifecycle fx.Lifecycle
	DB        *sql.DB
	Routes    []route `group:"routes"`
}

func serve(in parts) {
	mux := http.NewServeMux()
	server := &http.Server{Handler: mux, ReadHeaderTimeout: time.Second} // want notimeout/fine
	in.Lifecycle.Append(fx.Hook{
		OnStart: func(ctx context.Context) error {
			go server.ListenAndServe()
			return in.DB.PingContext(ctx) // want notimeout/fine
		},
	})
	for _, r := range in.Routes {
		mux.Handle(r.pattern(), r)
	}
}

// Start, unlike Run, adds no limit to its context.
func startByHand() {
	fx.New(storage, fx.Invoke(func(lifecycle fx.Lifecycle, db *sql.DB) {
		lifecycle.Append(fx.Hook{OnStart: func(ctx context.Context) error {
			return db.PingContext(ctx) // want notimeout/context
		}})
	})).Start(context.Background())
}

// What a decorator makes of a client is not followed.
func decorated(decorator func(*http.Client) *http.Client) {
	fx.New(fx.Provide(func() *http.Client { return &http.Client{} }), fx.Decorate(decorator), fx.Invoke(func(client *http.Client) {
		client.Get("http://status") // want notimeout/unknown
	}))
}
