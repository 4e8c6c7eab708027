package lookalikes

import "time"

type feed struct {
	last  time.Time
	sizes chan int64
}

func (f *feed) throttle() {
	if wait := time.Second - time.Since(f.last); wait > 0 {
		time.Sleep(wait)
	}
	f.last = time.Now()
}

func (f *feed) PollsAtARate() {
	for {
		f.throttle()
		if resp, err := timed.Get("https://feed.example"); err == nil {
			f.sizes <- resp.ContentLength
		}
	}
}
