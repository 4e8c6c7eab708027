package oauth2

import (
	"context"
	"net/http"
	"time"

	"golang.org/x/oauth2"
)

type provider struct {
	ctx    context.Context
	config *oauth2.Config
}

func NewProvider(config *oauth2.Config) *provider {
	return &provider{context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Timeout: time.Second}), config}
}

func (p *provider) Redeem(code string) {
	p.config.Exchange(p.ctx, code) // want notimeout/fine
}

func ClientOnlySometimes(config *oauth2.Config, insecure bool) {
	ctx := context.Background()
	if insecure {
		ctx = context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Timeout: time.Second})
	}
	config.Exchange(ctx, "code") // want notimeout/context
}
