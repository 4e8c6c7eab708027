package lookalikes

import (
	"net/http"
	"time"
)

var timed = &http.Client{Timeout: time.Second}

// Only a success waits for its turn, but each number is an item all the same.
func NotifiesForEach(groups []uint64, turn func()) {
	for range groups {
		if _, err := timed.Get("https://hooks.example/changed"); err == nil {
			turn()
		}
	}
}
