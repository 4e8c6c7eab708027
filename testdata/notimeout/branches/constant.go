package branches

import (
	"net/http"
	"runtime"
)

const tracing = false

// What a constant rules out is no more in the program than another system's file.
func RuledOut() {
	if tracing {
		http.Get("http://collector/") // want call/none
	}
	if runtime.GOOS == "plan9" {
		http.Get("http://plumber/") // want call/none
	} else {
		http.Get("http://backend/") // want notimeout/call
	}
}
