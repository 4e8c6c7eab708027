package collector

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

func TestGoal(t *testing.T) {
	for _, test := range []struct {
		name       string
		live, want int64
	}{
		{"a young process", 0, minHeap},
		{"a small run", 1e8, 4e8},
		{"one that just fits", maxLive, maxHeap},
		{"one that just does not", 9e8, 11e8},
		{"one that is far larger", 464e7, 764e7},
	} {
		if got := goal(test.live); got != test.want {
			t.Errorf("%s: got %d, want %d", test.name, got, test.want)
		}
	}
}

func TestTune(t *testing.T) {
	t.Setenv("GOMEMLIMIT", "")
	t.Setenv("GOGC", "50")
	debug.SetGCPercent(50)
	if Tune(); debug.SetGCPercent(50) != 50 {
		t.Fatal("the user's pace is overridden")
	}

	t.Setenv("GOGC", "")
	Tune()
	first := readHeap().cycles
	for cycle := first; cycle < first+2; cycle++ {
		start := readHeap().allocated
		for readHeap().cycles == cycle {
			if readHeap().allocated-start > 4*minHeap {
				t.Fatal("a full heap is not collected")
			}
			runtime.KeepAlive(make([]byte, 1<<20))
			time.Sleep(time.Millisecond)
		}
		if grown := readHeap().allocated - start; grown < minHeap*3/4 {
			t.Errorf("collected after only %d bytes", grown)
		}
	}
}
