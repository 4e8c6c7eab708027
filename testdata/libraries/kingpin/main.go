// Command kingpin takes its limits from flags.
package main

import (
	"context"
	"net/http"
	"os"
	"time"

	"github.com/alecthomas/kingpin/v2"
)

func main() {
	app := kingpin.New("probe", "")
	url := app.Flag("url", "").Default("http://a.example").String()
	timeout := app.Flag("timeout", "").Short('t').Default("30s").Envar("TIMEOUT").Duration()
	var other time.Duration
	app.Flag("other", "").Default(time.Minute.String()).DurationVar(&other)
	required, optional := app.Flag("required", "").Required().Duration(), app.Flag("optional", "").Default().Duration()
	app.Command("ping", "").Action(func(*kingpin.ParseContext) error {
		_, err := http.Get(*url) // want notimeout/call
		return err
	})
	kingpin.MustParse(app.Parse(os.Args[1:]))

	(&http.Client{Timeout: other}).Get(*url)     // want notimeout/fine
	(&http.Client{Timeout: *required}).Get(*url) // want notimeout/fine
	(&http.Client{Timeout: *optional}).Get(*url) // want notimeout/client

	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	inner, stop := context.WithTimeout(ctx, *timeout) // want innerdeadline/longer `30s`
	defer stop()
	req, _ := http.NewRequestWithContext(inner, http.MethodGet, *url, nil)
	http.DefaultClient.Do(req) // want notimeout/fine
}
