package oauth2

import (
	"context"
	"net/http"

	"golang.org/x/oauth2"
)

// The doubt about a token's refresh belongs to the calls that are made.
func Returned(config *oauth2.Config, token *oauth2.Token) *http.Client { // want notimeout/fine
	return config.Client(context.Background(), token)
}
