// Package refusals has tests that seem sure to end the program, though it works.
package refusals

import (
	"context"
	"log"
	"net"
)

type settings struct{ address string }

// load stands for code that sets the address in a way that cannot be seen.
func load() (s settings) { return s }

func require(ok bool) {
	if !ok {
		panic("not so")
	}
}

func check(s settings) {
	if s.address == "" {
		log.Fatal("no address")
	}
}

func dial(ctx context.Context, address string) {
	new(net.Dialer).DialContext(ctx, "tcp", address) // want notimeout/client
}

func dialLater(ctx context.Context, address string) {
	new(net.Dialer).DialContext(ctx, "tcp", address) // want notimeout/client
}

func Panics() {
	ctx, s := context.Background(), load()
	require(s.address != "")
	dial(ctx, s.address)
}

func Exits() {
	ctx, s := context.Background(), load()
	check(s)
	dialLater(ctx, s.address)
}
