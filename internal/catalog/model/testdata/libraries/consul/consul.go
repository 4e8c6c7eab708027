package consul

import (
	"context"
	"time"

	"github.com/hashicorp/consul/api"
)

func Unbounded() {
	client, _ := api.NewClient(api.DefaultConfig())
	client.KV().Get("leader", nil) // want notimeout/call
}

func OnTheClientItself() {
	client, _ := api.NewClient(api.DefaultConfig())
	client.ExportedServices(nil) // want notimeout/call
}

func Bounded() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	client, _ := api.NewClient(api.DefaultConfig())
	client.KV().Get("leader", (&api.QueryOptions{}).WithContext(ctx)) // want notimeout/fine
}

func BlockingQuery(index uint64) {
	client, _ := api.NewClient(api.DefaultConfig())
	client.KV().Get("leader", &api.QueryOptions{WaitIndex: index}) // want notimeout/fine
}

func CallersOptions(pair *api.KVPair, options *api.WriteOptions) {
	client, _ := api.NewClient(api.DefaultConfig())
	client.KV().Put(pair, options) // want notimeout/fine
}

func GivesUpALock() error {
	client, _ := api.NewClient(api.DefaultConfig())
	lock, _ := client.LockKey("leader")
	return lock.Unlock() // want notimeout/call
}
