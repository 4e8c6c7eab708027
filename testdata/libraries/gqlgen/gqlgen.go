package gqlgen

import (
	"context"
	"database/sql"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	_ "github.com/jackc/pgx/v5/stdlib"
)

func serve(h http.Handler) error {
	return (&http.Server{ReadHeaderTimeout: time.Second, Handler: h}).ListenAndServe() // want notimeout/fine
}

func server(root ResolverRoot) *handler.Server {
	s := handler.New(NewExecutableSchema(Config{Resolvers: root}))
	s.AddTransport(transport.POST{})
	s.Use(extension.Introspection{})
	return s
}

type (
	bare      struct{ db *sql.DB }
	bareQuery struct{ *bare }
)

func (r *bare) Query() QueryResolver { return &bareQuery{r} } // want call/none

func (r *bareQuery) Price(ctx context.Context, item string) (price int, err error) {
	return price, r.db.QueryRowContext(ctx, "SELECT price FROM items WHERE name = $1", item).Scan(&price) // want notimeout/context
}

func (r *bareQuery) Changes(ctx context.Context) (<-chan int, error) {
	_, err := r.db.ExecContext(ctx, "LISTEN prices") // want notimeout/unknown
	return make(chan int), err
}

func NoDeadline(db *sql.DB) error { return serve(server(&bare{db})) }

type slow struct{ client *http.Client }

func (r *slow) Query() QueryResolver { return r } // want call/none

func (r *slow) Price(ctx context.Context, item string) (int, error) {
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://prices/"+item, nil)
	_, err := r.client.Do(request) // want notimeout/fine
	return 0, err
}

// Stock is a resolver of its own, so the two are not added up.
func (r *slow) Stock(ctx context.Context, item string) (int, error) {
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://stock/"+item, nil)
	_, err := r.client.Do(request) // want notimeout/fine
	return 0, err
}

func Middleware() error {
	return serve(http.TimeoutHandler(server(&slow{&http.Client{Timeout: 2 * time.Second}}), 3*time.Second, ""))
}

type guarded struct{ db *sql.DB }

func (r *guarded) Query() QueryResolver { return r } // want call/none

func (r *guarded) Price(ctx context.Context, item string) (price int, err error) {
	return price, r.db.QueryRowContext(ctx, "SELECT price FROM items WHERE name = $1", item).Scan(&price) // want notimeout/fine
}

func AroundFields(db *sql.DB) error {
	s := server(&guarded{db})
	s.AroundFields(deadline{}.InterceptField)
	return serve(s)
}

type deadline struct{}

func (deadline) ExtensionName() string                   { return "deadline" } // want call/none
func (deadline) Validate(graphql.ExecutableSchema) error { return nil }        // want call/none

func (deadline) InterceptField(ctx context.Context, next graphql.Resolver) (any, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return next(ctx)
}

func Extension(db *sql.DB) error {
	s := server(&guarded{db})
	s.Use(deadline{})
	return serve(s)
}
