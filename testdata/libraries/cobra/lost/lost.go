// Package lost has commands that drop their context.
package lost

import (
	"context"
	"net/http"
	"time"

	"github.com/spf13/cobra"
)

var client = &http.Client{Timeout: time.Second}

func status(context.Context) { client.Get("https://shop.example/status") } // want lostdeadline/unknown `a command's` notimeout/fine

func Status(cmd *cobra.Command, _ []string) { status(cmd.Context()) }

func report(context.Context) { client.Get("https://shop.example/report") } // want lostdeadline/omitted notimeout/fine

func Report(cmd *cobra.Command, _ []string) {
	ctx, cancel := context.WithTimeout(cmd.Context(), time.Minute)
	defer cancel()
	report(ctx)
}
