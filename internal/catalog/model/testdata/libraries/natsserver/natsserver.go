package natsserver

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats-server/v2/server"
)

func Embeds(ctx context.Context) error { // want call/none
	embedded, err := server.NewServer(&server.Options{Port: -1})
	if err != nil {
		return err
	}
	go embedded.Start()
	defer embedded.Shutdown()
	if !embedded.ReadyForConnections(time.Second) {
		return errors.New("not ready")
	}
	<-ctx.Done()
	return nil
}
