package etcd

import (
	"context"

	"go.etcd.io/etcd/client/v3/concurrency"
)

func WaitsItsTurn(session *concurrency.Session) {
	concurrency.NewElection(session, "lead").Campaign(context.Background(), "me") // want notimeout/fine
	concurrency.NewMutex(session, "lock").Lock(context.Background())              // want notimeout/fine
}
