package oidc

import (
	"context"
	"net/http"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

const issuer = "https://id.example.com"

func NoLimit() {
	oidc.NewProvider(context.Background(), issuer) // want notimeout/context
}

// The keys are fetched for the first token, when the deadline of the discovery no longer counts.
func DeadlineOnDiscoveryOnly(token string) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	provider, _ := oidc.NewProvider(ctx, issuer) // want notimeout/fine
	verifier := provider.Verifier(&oidc.Config{})
	verifier.Verify(ctx, token)                  // want notimeout/fine
	verifier.Verify(context.Background(), token) // want notimeout/context
}

// A provider keeps its client for the keys, but not for UserInfo.
func ClientInTheContext(token string, source oauth2.TokenSource) {
	ctx := oidc.ClientContext(context.Background(), &http.Client{Timeout: time.Second})
	provider, _ := oidc.NewProvider(ctx, issuer)                          // want notimeout/fine
	provider.Verifier(&oidc.Config{}).Verify(context.Background(), token) // want notimeout/fine
	provider.UserInfo(ctx, source)                                        // want notimeout/fine
	provider.UserInfo(context.Background(), source)                       // want notimeout/context
}

func SharedWithOAuth2(config *oauth2.Config, token string) {
	ctx := context.WithValue(context.Background(), oauth2.HTTPClient, &http.Client{Timeout: time.Second})
	oidc.NewVerifier(issuer, oidc.NewRemoteKeySet(ctx, issuer), &oidc.Config{}).Verify(context.Background(), token) // want notimeout/fine
	config.Exchange(oidc.ClientContext(context.Background(), &http.Client{Timeout: time.Second}), token)            // want notimeout/fine
}

func NothingToFetch(token string) {
	ctx := context.Background()
	oidc.NewVerifier(issuer, &oidc.StaticKeySet{}, &oidc.Config{}).Verify(ctx, token)                                              // want call/none
	oidc.NewVerifier(issuer, oidc.NewRemoteKeySet(ctx, issuer), &oidc.Config{InsecureSkipSignatureCheck: true}).Verify(ctx, token) // want call/none
}
