// Package ignores shows how far an ignore reaches.
package ignores

import (
	"database/sql"
	"net/http"
)

func LineAbove(db *sql.DB) {
	//resilint:ignore notimeout runs once, by hand
	db.Exec("CALL first()")
	db.Exec("CALL second()") // want notimeout/sql
}

func EndOfLineDoesNotCoverTheNext(db *sql.DB) {
	db.Exec("CALL first()")  //resilint:ignore notimeout runs once, by hand
	db.Exec("CALL second()") // want notimeout/sql
}

// WholeFunction ignores two rules, in its closures too.
//
//resilint:ignore notimeout,nobulkhead a load generator
func WholeFunction(urls []string) {
	for _, url := range urls {
		go func() { http.Get(url) }()
	}
}

func OtherRule(db *sql.DB) {
	//resilint:ignore lostdeadline the caller does not wait
	db.Exec("CALL third()") // want notimeout/sql
}

//resilint:ignore notimeout downloads have no natural limit
var downloads = &http.Client{}

func AtTheClient(url string) (*http.Response, error) { return downloads.Get(url) }
