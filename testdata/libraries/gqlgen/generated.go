// Code generated in the shape that gqlgen gives it. DO NOT EDIT.

package gqlgen

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
)

type (
	Config       = graphql.Config[ResolverRoot, struct{}, struct{}]
	ResolverRoot interface{ Query() QueryResolver }

	QueryResolver interface {
		Price(ctx context.Context, item string) (int, error)
	}

	executableSchema struct {
		graphql.ExecutableSchema
		Resolvers ResolverRoot
	}
)

func NewExecutableSchema(cfg Config) graphql.ExecutableSchema {
	return &executableSchema{Resolvers: cfg.Resolvers}
}
