// Package onecause reaches each fault on several paths, and gets one finding for it.
package onecause

import (
	"context"
	"database/sql"
	"net/http"

	"fixtures/flow/onecause/store"
)

var client = &http.Client{} // want notimeout/client

func FirstUseOfClient(url string) (*http.Response, error)  { return client.Get(url) }
func SecondUseOfClient(url string) (*http.Response, error) { return client.Head(url) }

func AlreadyReportedInLibrary(db *sql.DB) {
	store.Purge(db)
	store.Purge(db)
	store.Download("https://files.example/a")
}

func IgnoredInLibrary(db *sql.DB) { store.Vacuum(context.Background(), db) }
