// The clients of this program are made at its start, each only if it is configured.
package main

import (
	"net/http"
	"os"
	"time"
)

var first, second, third *http.Client

func init() {
	if os.Getenv("FIRST") != "" {
		first = &http.Client{Timeout: time.Second}
	}
	if os.Getenv("SECOND") != "" {
		second = &http.Client{Timeout: time.Second}
	}
	if os.Getenv("THIRD") != "" {
		third = &http.Client{} // want notimeout/client
	}
}

func main() {
	first.Get("http://first")   // want notimeout/fine
	second.Get("http://second") // want notimeout/fine
	third.Get("http://third")
}
