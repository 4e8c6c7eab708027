package commands

import (
	"database/sql"

	"github.com/spf13/cobra"
)

var db, _ = sql.Open("pgx", "")

var Root = &cobra.Command{
	Run: func(cmd *cobra.Command, _ []string) {
		db.ExecContext(cmd.Context(), "DELETE FROM carts") // want notimeout/fine
	},
}
