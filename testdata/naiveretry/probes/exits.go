package probes

import (
	"io"
	"log"
	"net/http"
	"time"
)

func ClosesOnItsWayOut(url string) bool {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(time.Second) {
		resp, err := prober.Get(url)
		if err != nil {
			continue
		}
		if resp.StatusCode == http.StatusOK {
			resp.Body.Close()
			return true
		}
		resp.Body.Close()
	}
	return false
}

func ReadsOnItsWayOut(url string) ([]byte, error) {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(time.Second) { // want naiveretry/fixed-pause pushback/incidental
		resp, err := prober.Get(url) // want retrylogical/http
		if err != nil {
			continue
		}
		if resp.StatusCode == http.StatusOK {
			defer resp.Body.Close()
			return io.ReadAll(resp.Body) // want call/none
		}
		resp.Body.Close()
	}
	return nil, http.ErrHandlerTimeout
}

func debugf(format string, args ...any) { log.Printf(format, args...) }

func LogsWhatItCloses(url string) bool {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(time.Second) {
		resp, err := prober.Get(url)
		if err != nil {
			continue
		}
		debugf("got %v", resp)
		if resp.StatusCode == http.StatusOK {
			resp.Body.Close()
			return true
		}
		resp.Body.Close()
	}
	return false
}

func ReturnsOnItsWayOut(url string) (*http.Response, error) {
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(time.Second) { // want naiveretry/fixed-pause pushback/incidental
		resp, err := prober.Get(url) // want retrylogical/http
		if err != nil {
			continue
		}
		if resp.StatusCode == http.StatusOK {
			return resp, nil
		}
		resp.Body.Close()
	}
	return nil, http.ErrHandlerTimeout
}
