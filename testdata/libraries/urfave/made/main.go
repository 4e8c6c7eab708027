package main

import (
	"database/sql"
	"os"

	"github.com/urfave/cli/v2"
)

func main() {
	db, _ := sql.Open("pgx", "")
	app := cli.NewApp()
	app.Commands = []*cli.Command{{
		Name: "status",
		Action: func(c *cli.Context) error {
			return db.PingContext(c.Context) // want notimeout/context
		},
	}}
	app.Run(os.Args)
}
