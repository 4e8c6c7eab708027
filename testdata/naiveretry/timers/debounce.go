package timers

import "time"

func Debounces(changes chan string, busy func() bool) {
	timer := time.NewTimer(time.Second)
	timer.Stop()
	for {
		select {
		case <-changes:
			timer.Reset(time.Second)
		case <-timer.C:
			if refresh() == nil && busy() {
				timer.Reset(3 * time.Second)
			}
		}
	}
}

func SetsItsTimerAgainAfterAFailure(changes chan string) {
	timer := time.NewTimer(time.Second)
	for { // want naiveretry/fixed-pause
		select {
		case <-changes:
			timer.Reset(time.Minute)
		case <-timer.C:
			if refresh() != nil {
				timer.Reset(time.Second)
			}
		}
	}
}

func PollsAtOneIntervalInTwoPlaces(interval time.Duration, changed func() bool) {
	for {
		if refresh() != nil {
			time.Sleep(interval)
			continue
		}
		if !changed() {
			time.Sleep(interval)
		}
	}
}

func RetriesAtAnotherInterval(interval, pause time.Duration) {
	for { // want naiveretry/fixed-pause
		if refresh() != nil {
			time.Sleep(pause)
			continue
		}
		time.Sleep(interval)
	}
}
