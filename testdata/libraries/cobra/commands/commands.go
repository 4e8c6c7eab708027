// Package commands adds its commands to the tree in init, as cobra's generator does.
package commands

import (
	"context"
	"database/sql"
	"time"

	"github.com/spf13/cobra"
)

var db, _ = sql.Open("pgx", "")

var root = &cobra.Command{Use: "shop"}

var status = &cobra.Command{
	Use: "status",
	RunE: func(cmd *cobra.Command, _ []string) error {
		return ping(cmd.Context())
	},
}

// admin gives its subcommands a deadline.
var admin = &cobra.Command{
	Use: "admin",
	PersistentPreRun: func(cmd *cobra.Command, _ []string) {
		ctx, cancel := context.WithTimeout(cmd.Context(), time.Minute)
		cobra.OnFinalize(cancel)
		cmd.SetContext(ctx)
	},
}

func init() { // want call/none
	root.AddCommand(status)
}

func init() { // want call/none
	root.AddCommand(admin)
	admin.AddCommand(&cobra.Command{Use: "purge", RunE: purge}, &cobra.Command{
		Use: "export",
		// It takes the place of the parent's hook.
		PersistentPreRun: func(*cobra.Command, []string) {},
		RunE:             export,
	})
}

func Execute() error { return root.Execute() }

func ping(ctx context.Context) error {
	_, err := db.ExecContext(ctx, "SELECT 1") // want notimeout/context
	return err
}

func purge(cmd *cobra.Command, _ []string) error {
	_, err := db.ExecContext(cmd.Context(), "DELETE FROM carts") // want notimeout/fine
	return err
}

func export(cmd *cobra.Command, _ []string) error {
	_, err := db.ExecContext(cmd.Context(), "COPY carts TO 'carts'") // want notimeout/context
	return err
}

// Stray is in no tree that can be seen, so its context is up to whoever runs it.
var Stray = &cobra.Command{
	RunE: func(cmd *cobra.Command, _ []string) error {
		_, err := db.ExecContext(cmd.Context(), "VACUUM") // want notimeout/fine
		return err
	},
}
