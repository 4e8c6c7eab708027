package defaultclient

import (
	"context"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

func Exchange(ctx context.Context, config *oauth2.Config, code string) {
	config.Exchange(context.Background(), code) // want notimeout/context
	config.Exchange(ctx, code)                  // want notimeout/fine
}

func TimeoutMissesTheFetch(config *clientcredentials.Config, address string) {
	client := config.Client(context.Background()) // want notimeout/client `token timeout`
	client.Timeout = time.Second
	client.Get(address) // want notimeout/fine
}

func DeadlineMissesTheCall(token *oauth2.Token, address string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	client := oauth2.NewClient(ctx, oauth2.StaticTokenSource(token)) // want notimeout/client `no Timeout`
	client.Get(address)
}

func StaticToken(token *oauth2.Token, address string) {
	client := oauth2.NewClient(context.Background(), oauth2.StaticTokenSource(token))
	client.Timeout = time.Second
	client.Get(address) // want notimeout/fine
}

type Provider struct {
	config *oauth2.Config
	ctx    context.Context
}

func (p *Provider) Open()  { p.ctx = context.Background() } // want call/none
func (p *Provider) Reset() { p.ctx = context.TODO() }       // want call/none

// Neither context holds a client.
func (p *Provider) Exchange(code string) {
	p.config.Exchange(p.ctx, code) // want notimeout/context
}

func WithTheLibrarysContext(config *oauth2.Config, code string) {
	config.Exchange(oauth2.NoContext, code) // want notimeout/context
}
