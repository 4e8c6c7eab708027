package waiters

import (
	"log"
	"net/http"
	"time"
)

func slowly(done chan<- error) {
	_, err := (&http.Client{Timeout: time.Minute}).Get("http://upstream/")
	done <- err
}

// The timer is only there for a warning.
func WarnsAndWaitsOn() {
	done := make(chan error, 1)
	go slowly(done)
	select {
	case <-done:
		return
	case <-time.After(time.Second):
		log.Print("slow")
	}
	<-done
}

func LeavesTheRestToAnother() {
	done := make(chan error)
	go func() {
		_, err := (&http.Client{Timeout: time.Minute}).Get("http://upstream/") // want innerdeadline/longer
		done <- err
	}()
	select {
	case <-done:
	case <-time.After(time.Second):
		go func() { <-done }()
	}
}

func DrainsAfterAWord(quit chan bool) {
	done := make(chan error, 1)
	go slowly(done)
	<-quit
	select {
	case <-done:
	case <-time.After(time.Second):
	}
}

func DrainsAfterSayingStop(work func()) {
	stop, done := make(chan struct{}), make(chan error, 1)
	go func() {
		for {
			select {
			case <-stop:
				return
			case <-time.After(time.Hour):
				slowly(done)
			}
		}
	}()
	work()
	grace := time.After(time.Second)
	close(stop)
	select {
	case <-done:
	case <-grace:
	}
}
