package lookalikes

import (
	"bufio"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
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

func OnEachKick(kicks chan struct{}) {
	client := &http.Client{Timeout: time.Second}
	for {
		select {
		case <-kicks:
			client.Get("http://a.test/flush")
		default:
			time.Sleep(time.Second)
		}
	}
}

func WheneverItIsDirty(dirty *atomic.Bool) {
	client := &http.Client{Timeout: time.Second}
	for {
		if !dirty.Swap(false) {
			time.Sleep(time.Second)
			continue
		}
		client.Get("http://a.test/flush")
	}
}

func OnEachCommand(commands *bufio.Scanner) {
	client := &http.Client{Timeout: time.Second}
	for commands.Scan() { // want call/none
		if _, err := client.Get("http://a.test/login"); err == nil {
			return
		}
	}
}

// The lines are read for each attempt, and ask for none.
func RereadsItsSettings(text string) {
	client := &http.Client{Timeout: time.Second}
	for { // want naiveretry/no-pause
		for settings := bufio.NewScanner(strings.NewReader(text)); settings.Scan(); { // want call/none
			println(settings.Text())
		}
		if _, err := client.Get("http://a.test/"); err == nil {
			return
		}
	}
}
