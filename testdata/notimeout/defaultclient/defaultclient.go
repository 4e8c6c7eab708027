// Package defaultclient calls http.DefaultClient, which is not the user's to change.
package defaultclient

import "net/http"

func Each() {
	http.Get("http://a.example")  // want notimeout/call `http.Get can wait forever`
	http.Head("http://b.example") // want notimeout/call
}
