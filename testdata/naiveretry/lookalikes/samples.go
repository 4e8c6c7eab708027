package lookalikes

import (
	"net/http"
	"time"
)

var sampler = &http.Client{Timeout: time.Second}

type Probe struct{ Samples int }

// A failure brings about no more requests than a success.
func (p Probe) Sample(url string) (failed int) {
	for i := 0; i < p.Samples; i++ {
		resp, err := sampler.Get(url)
		if err != nil {
			failed++
			continue
		}
		resp.Body.Close()
		time.Sleep(time.Second)
	}
	return failed
}

func SampleThrice(url string) {
	for range 3 {
		if _, err := sampler.Get(url); err == nil {
			time.Sleep(time.Second)
		}
	}
}

// A success ends these, though neither breaks out.
func UntilTheCountIsSet(url string) {
	for i := 0; i < 3; i++ { // want naiveretry/no-pause
		if _, err := sampler.Get(url); err == nil {
			i = 3
		}
	}
}

func UntilAFlagIsSet(url string) {
	done := false
	for i := 0; i < 3; i++ { // want naiveretry/no-pause
		if !done {
			_, err := sampler.Get(url)
			done = err == nil
		}
	}
}
