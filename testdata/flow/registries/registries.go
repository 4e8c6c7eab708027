// Package registries uses tables that only initializers fill.
package registries

import (
	"context"

	_ "fixtures/flow/registries/all"
	"fixtures/flow/registries/table"
)

func ByAnyName(name string) error {
	return table.Open(name).Get(context.Background()) // want notimeout/fine notimeout/client
}

func ByOneName() error {
	return table.Open("timed").Get(context.Background())
}

func EachOfAList() {
	for _, check := range table.Checks {
		check(context.Background()) // want notimeout/fine notimeout/client
	}
}
