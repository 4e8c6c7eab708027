// Command prepared sets up its commands' client in a hook.
package main

import (
	"context"
	"net/http"
	"os"
	"time"

	"github.com/urfave/cli/v3"
)

func main() {
	client := new(http.Client)
	app := &cli.Command{
		Before: func(ctx context.Context, _ *cli.Command) (context.Context, error) {
			client.Timeout = time.Second
			return ctx, nil
		},
		Commands: []*cli.Command{{Action: func(context.Context, *cli.Command) error {
			_, err := client.Get("http://backend/") // want notimeout/fine
			return err
		}}},
	}
	app.Run(context.Background(), os.Args)
}
