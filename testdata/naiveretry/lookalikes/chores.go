package lookalikes

import (
	"encoding/json"
	"time"
)

// The loop keeps its pace, whether or not it still has to join.
func JoinsOnceAmongItsChores(url string, chores func()) {
	joined := false
	for {
		if chores(); !joined {
			_, err := sampler.Get(url)
			joined = err == nil
		}
		time.Sleep(time.Minute)
	}
}

func HurriesUntilItHasJoined(url string, chores func()) {
	joined := false
	for { // want naiveretry/fixed-pause
		if chores(); !joined {
			if _, err := sampler.Get(url); err != nil {
				time.Sleep(time.Second)
				continue
			}
			joined = true
		}
		time.Sleep(time.Minute)
	}
}

// Only more work leads to another report, and a failure leads to none.
func ReportsEachBatch(queue, report string) {
	for {
		var batch []string
		if resp, err := sampler.Get(queue); err == nil {
			json.NewDecoder(resp.Body).Decode(&batch)
		}
		if len(batch) == 0 {
			time.Sleep(time.Second)
			continue
		}
		sampler.Get(report)
	}
}
