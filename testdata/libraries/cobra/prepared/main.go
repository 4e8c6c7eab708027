// Command prepared sets up its commands' clients in their hooks.
package main

import (
	"context"
	"net/http"
	"time"

	"github.com/spf13/cobra"
)

type store interface{ Get(context.Context) error }

type remote struct{ client *http.Client }

func (r *remote) Get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, "GET", "http://store/", nil)
	_, err := r.client.Do(req)
	return err
}

type options struct{ store store }

func (o *options) complete(*cobra.Command, []string) error {
	o.store = &remote{&http.Client{}} // want notimeout/client
	return nil
}

func (o *options) run(*cobra.Command, []string) error { return o.store.Get(context.Background()) }

func inAField() *cobra.Command {
	o := new(options)
	return &cobra.Command{PreRunE: o.complete, RunE: o.run}
}

func givenATimeout() *cobra.Command {
	client := new(http.Client)
	return &cobra.Command{
		PreRun: func(*cobra.Command, []string) { client.Timeout = time.Second },
		Run:    func(*cobra.Command, []string) { client.Get("http://a/") }, // want notimeout/fine
	}
}

func replaced() *cobra.Command {
	client := &http.Client{Timeout: time.Second}
	return &cobra.Command{
		PreRun: func(*cobra.Command, []string) { client = &http.Client{} }, // want notimeout/client
		Run:    func(*cobra.Command, []string) { client.Get("http://b/") },
	}
}

// The parent's hook does not run for its child.
func onlyForTheParent() *cobra.Command {
	client := &http.Client{} // want notimeout/client
	parent := &cobra.Command{
		PreRun: func(*cobra.Command, []string) { client.Timeout = time.Second },
		Run:    func(*cobra.Command, []string) { client.Get("http://c/") }, // want notimeout/fine
	}
	parent.AddCommand(&cobra.Command{Run: func(*cobra.Command, []string) { client.Get("http://d/") }})
	return parent
}

func main() {
	var shared *http.Client
	root := &cobra.Command{PersistentPreRun: func(*cobra.Command, []string) { shared = &http.Client{Timeout: time.Second} }}
	root.AddCommand(inAField(), givenATimeout(), replaced(), onlyForTheParent(), &cobra.Command{
		Run: func(*cobra.Command, []string) { shared.Get("http://e/") }, // want notimeout/fine
	})
	root.Execute()
}
