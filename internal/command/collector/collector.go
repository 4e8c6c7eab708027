// Package collector sets the pace of the garbage collector, which takes a third
// of the time of a large run.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// These trade memory for time. Nearly all that a run allocates dies with its package, so
// the live heap is small. A heap grows to minHeap before it is collected, which under go vet,
// where each package has its own process, is mostly never.
const (
	gcPercent = 300
	minHeap   = 256 << 20
	// runtimeMinHeap is what the runtime takes for the live heap of a young process.
	runtimeMinHeap = 4 << 20
)

// A run keeps within memoryLimit by collecting more often, until more than maxLive
// is in use. It would then do little else, and still not fit, so it gets headroom.
const (
	memoryLimit = 1_140_000_000
	maxLive     = 750_000_000
	headroom    = 1_400_000_000
	// perByte is the memory that the analysis of a package needs for each byte of its logic.
	perByte = 700
)

// A pacer has the limit of a run. That never falls: to stay below what the run
// has needed already would save nothing.
type pacer struct{ limit int64 }

// pace returns the collector's percentage for a live heap of some bytes, and raises the limit to fit.
func (p *pacer) pace(live int64) (percent int) {
	if live > maxLive {
		p.limit = max(p.limit, live*7/4, live+headroom)
	}
	return int(max(gcPercent, 100*minHeap/max(live, runtimeMinHeap)))
}

var (
	mu    sync.Mutex
	tuned *pacer // nil if the pace is not this package's to set
)

// Tune takes charge of the pace, unless the user has set it.
func Tune() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		tuned = &pacer{memoryLimit}
		follow(tuned)
	}
}

// Expect tells of a package that is about to be analysed, with some bytes of source that
// are not generated. If it cannot fit in the limit, the run wastes no time on trying.
func Expect(bytes int64) {
	mu.Lock()
	defer mu.Unlock()
	if tuned != nil && bytes*perByte > tuned.limit {
		tuned.limit = bytes * perByte
		debug.SetMemoryLimit(tuned.limit)
	}
}

// follow sets the pace, now and after each collection.
func follow(p *pacer) {
	mu.Lock()
	defer mu.Unlock()
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	debug.SetGCPercent(p.pace(int64(sample[0].Value.Uint64())))
	debug.SetMemoryLimit(p.limit)
	runtime.AddCleanup(new(*int), follow, p)
}
