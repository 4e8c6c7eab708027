package handedover

import (
	"context"
	"net/http"
)

type Credentials interface{ Client() (*http.Client, error) }

// Whoever supplies the credentials supplies their client.
func FromAGetter(credentials Credentials, url string) {
	client, _ := credentials.Client()
	client.Get(url) // want notimeout/fine
}

type clientKey struct{}

func FromAContext(ctx context.Context, url string) {
	ctx.Value(clientKey{}).(*http.Client).Get(url) // want notimeout/fine lostdeadline/omitted
}
