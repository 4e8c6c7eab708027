// Package names has taken the names that a fix would use.
package names

import (
	"crypto/rand"
	"database/sql"
	"net"
	clock "time"
)

var Session = rand.Text()

func Shadowed(db *sql.DB, context, time, ctx, cancel string) error {
	_, err := db.Exec("INSERT INTO t VALUES ($1, $2, $3, $4)", context, time, ctx, cancel)
	return err
}

func Taken(retries, min int) (conn net.Conn, err error) {
	for range 3 {
		if conn, err = net.DialTimeout("tcp", "a.test:1", clock.Second); err == nil || retries < min {
			break
		}
		clock.Sleep(clock.Second)
	}
	return conn, err
}
