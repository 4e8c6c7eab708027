// Package choices has paths that only seem to be ruled out.
package choices

import (
	"context"
	"database/sql"
	"net/http"
	"os"
	"time"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/coreos/go-oidc/v3/oidc"
)

func Fetch(ctx context.Context, client *http.Client) {
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	client.Do(request) // want notimeout/fine
}

type token struct{ kind string }

func parse(verify func(key func() error) error, found func()) *token {
	t := &token{}
	key := func() error {
		t.kind = "hook"
		found()
		return nil
	}
	if verify(key) != nil || t.kind != "hook" {
		return nil
	}
	return t
}

// Assigned goes on only if code that cannot be seen has called its functions.
func Assigned(verify func(key func() error) error) {
	var owner *token
	client := &http.Client{Timeout: time.Second}
	if parse(verify, func() { owner = &token{} }) != nil && owner != nil {
		client = &http.Client{} // want notimeout/client
	}
	Fetch(context.Background(), client)
}

// What such a function only reads stays known.
func Read(register func(func())) {
	client := &http.Client{} // want notimeout/client
	register(func() { println(client.Timeout) })
	Fetch(context.Background(), client)
}

type store interface{ Load() }

type memory struct{}

func (memory) Load() {} // want call/none

type remote struct{ client *http.Client }

func (r remote) Load() { Fetch(context.Background(), r.client) }

func open(kind string, client *http.Client) store {
	if kind == "remote" {
		return remote{client}
	}
	return memory{}
}

// Backend uses the network only if a setting is not left at its default.
func Backend(override func(prefix string, settings any) error) {
	settings := &struct{ Store string }{"memory"}
	override("shop", settings)
	open(settings.Store, &http.Client{}).Load() // want notimeout/client
}

type account struct{ Email string }

func find(id int, known func(int) error) (*account, error) {
	if err := known(id); err != nil {
		return nil, err
	}
	return &account{}, nil
}

// Missing goes on only without a record.
func Missing(known func(int) error) {
	create(known, &http.Client{}) // want notimeout/client
}

func create(known func(int) error, client *http.Client) {
	if existing, _ := find(1, known); existing == nil {
		Fetch(context.Background(), client)
	}
}

func scan(row *sql.Row) bool {
	var admin sql.NullBool
	row.Scan(&admin)
	return admin.Bool
}

func choose(faulty bool, bad *http.Client) {
	client := &http.Client{Timeout: time.Second}
	if faulty {
		client = bad
	}
	Fetch(context.Background(), client)
}

// Scanned hangs on a column that may be null.
func Scanned(row *sql.Row) { choose(scan(row), &http.Client{}) } // want notimeout/client

// Decoded hangs on what a library without a model for it has filled in.
func Decoded(token *oidc.IDToken) {
	var claims account
	token.Claims(&claims)
	choose(claims.Email != "", &http.Client{}) // want notimeout/client
}

// Buffered hangs on what a read has put in a buffer.
func Buffered(in *os.File) {
	var header [2]byte
	in.Read(header[:])
	choose(header[0] == 5, &http.Client{})            // want notimeout/client
	choose(string(header[:]) == "V2", &http.Client{}) // want notimeout/client
}

type application struct{ Action func() }

// Started hangs on what a callback in a library's object has set.
func Started(run func(*application, []string)) {
	configured := false
	run(&application{Action: func() { configured = true }}, nil)
	choose(configured, &http.Client{}) // want notimeout/client
}

// Located hangs on a region that the SDK finds by itself.
func Located(ctx context.Context) {
	settings, _ := config.LoadDefaultConfig(ctx)
	choose(settings.Region != "", &http.Client{}) // want notimeout/client
}
