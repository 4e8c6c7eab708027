// Package collector decides when garbage is collected.
//
// To keep pauses short, the runtime starts early and marks in the background. That
// costs a large run a quarter of its time, as half of its work is done under write barriers
// and all that it allocates meanwhile survives. Here the collector is off until the heap
// is full, and then has every goroutine's help.
package collector

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Nearly all that a run allocates dies with its package, so the live heap is small.
const (
	// minHeap is seldom reached under go vet, where each package has its own process.
	minHeap = 256 << 20
	growth  = 4
	// maxHeap keeps the process within 1.2 GB, while no more than maxLive is in use. Past that
	// the headroom grows from minRoom, or a run would do little but collect.
	maxHeap = 1_010_000_000
	maxLive = 640_000_000
	minRoom = 200_000_000
)

// goal returns the size at which to collect a heap in which some bytes were last live.
func goal(live int64) int64 {
	return max(min(max(live*growth, minHeap), maxHeap), live+max(minRoom, (live-maxLive)*3/4))
}

// Tune takes charge of the collector, unless the user has set its pace.
func Tune() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(-1)
		go watch()
	}
}

// watch polls, since the runtime cannot call back at a size.
func watch() {
	var last heap // after the last collection
	due := false
	for range time.Tick(5 * time.Millisecond) {
		now := readHeap()
		if now.cycles != last.cycles {
			debug.SetGCPercent(-1)
			last, due = now, false
		}
		if grown := now.allocated - last.allocated; !due && last.live+grown >= goal(last.live) {
			// The runtime gets a goal that the heap has passed. Half of the way there leaves
			// time to switch it off again.
			debug.SetGCPercent(int(100 * (grown / 2) / max(last.live, minHeap/growth)))
			due = true
		}
	}
}

type heap struct{ cycles, live, allocated int64 }

func readHeap() heap {
	s := []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}, {Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(s)
	return heap{int64(s[0].Value.Uint64()), int64(s[1].Value.Uint64()), int64(s[2].Value.Uint64())}
}
