package lookalikes

import (
	"net/http"
	"os"
	"time"
)

// Each signal asks for one call, though the loop only looks for it now and then.
func OnEachSignal(signals chan os.Signal) {
	client := &http.Client{Timeout: time.Second}
	for {
		select {
		case s := <-signals:
			if s == os.Interrupt {
				client.Get("http://a.test/reload")
			}
		default:
			time.Sleep(time.Second)
		}
	}
}

// News may come between two attempts, but the next is made without any.
func WithTheLatestSettings(updates chan int) {
	client := &http.Client{Timeout: time.Second}
	for { // want naiveretry/no-pause
		select {
		case n := <-updates:
			println(n)
		default:
		}
		if _, err := client.Get("http://a.test/"); err == nil {
			return
		}
	}
}
