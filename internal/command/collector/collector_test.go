package collector

import (
	"runtime/debug"
	"testing"
)

func TestLimit(t *testing.T) {
	for _, test := range []struct {
		name  string
		lives []int64
		want  int64
	}{
		{"a run that fits", []int64{maxLive / 2, maxLive}, memoryLimit},
		{"one that just does not", []int64{8e8}, 2.2e9},
		{"one that is far larger", []int64{4e9}, 7e9},
		{"after its largest package", []int64{4e9, maxLive / 2}, 7e9},
	} {
		p := pacer{memoryLimit}
		for _, live := range test.lives {
			p.pace(live)
		}
		if p.limit != test.want {
			t.Errorf("%s: got %d, want %d", test.name, p.limit, test.want)
		}
	}
}

func TestExpect(t *testing.T) {
	before := debug.SetMemoryLimit(memoryLimit)
	t.Cleanup(func() { tuned = nil; debug.SetMemoryLimit(before) })
	for _, step := range []struct {
		name        string
		pacer       *pacer
		bytes, want int64
	}{
		{"the user sets the pace", nil, 4e6, memoryLimit},
		{"a package that fits", &pacer{memoryLimit}, 1e6, memoryLimit},
		{"one that cannot", &pacer{memoryLimit}, 4e6, 2.8e9},
	} {
		tuned = step.pacer
		Expect(step.bytes)
		if got := debug.SetMemoryLimit(-1); got != step.want {
			t.Errorf("%s: got %d, want %d", step.name, got, step.want)
		}
	}
}
