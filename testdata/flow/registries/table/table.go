// Package table holds what the initializers of other packages register.
package table

import "context"

type Store interface{ Get(context.Context) error }

var (
	stores map[string]func() Store
	Checks []func(context.Context) error
)

func Register(name string, open func() Store) {
	if stores == nil {
		stores = map[string]func() Store{}
	}
	if _, twice := stores[name]; twice {
		panic(name)
	}
	stores[name] = open
}

func Open(name string) Store { return stores[name]() }
