package classify

import (
	"testing"
	"time"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

const second = int64(time.Second)

// waiting returns a play with these waits between its attempts.
func waiting(origin trace.WaitOrigin, waits ...int64) *trace.Play {
	p := &trace.Play{Attempts: []trace.Attempt{{}}}
	for _, length := range waits {
		p.Attempts = append(p.Attempts, trace.Attempt{Wait: trace.Wait{Timed: length != 0, Length: length, Origin: origin}})
	}
	return p
}

func showing(signs trace.Signs, p *trace.Play) *trace.Play {
	p.Signs |= signs
	return p
}

func TestGrowth(t *testing.T) {
	for _, test := range []struct {
		name string
		play *trace.Play
		want trace.Growth
	}{
		{"one attempt", waiting(0), trace.GrowthUnknown},
		{"no pause", waiting(0, 0, 0, 0), trace.NoPause},
		{"a stand-in of zero", waiting(trace.WaitGuessed, 0, 0), trace.GrowthUnknown},
		{"an event in place of a pause", &trace.Play{Attempts: []trace.Attempt{{}, {Wait: trace.Wait{Event: true}}}}, trace.GrowthUnknown},
		{"a skipped call may have paused", showing(trace.Skipped, waiting(0, 0, 0)), trace.GrowthUnknown},
		{"steady", waiting(0, 5, 5, 5, 5), trace.Fixed},
		{"up and down", waiting(0, 5, 50, 5, 50), trace.Fixed},
		{"by steps", waiting(0, 10, 20, 30, 40), trace.Linear},
		{"by steps, rounded", waiting(0, 33, 66, 100, 133), trace.Linear},
		{"by steps up to a late cap", waiting(0, 10, 20, 30, 40, 40, 40), trace.Linear},
		{"one wait from a counter", waiting(trace.WaitStepped, 10), trace.Linear},
		{"two waits in line", waiting(0, 10, 20), trace.Linear},
		{"two waits, the first zero", waiting(0, 0, 20), trace.Linear},
		{"two waits that leap", waiting(0, 10, 40), trace.Exponential},
		{"a table", waiting(0, 10, 20, 50, 100), trace.Exponential},
		{"doubling", waiting(trace.WaitGrows, 10, 20), trace.Exponential},
		{"one wait that is meant to grow", waiting(trace.WaitGrows, 10), trace.Exponential},
		{"meant to grow, from an unknown", waiting(trace.WaitGrows|trace.WaitGuessed, 10, 10), trace.Exponential},
		{"meant to grow, and reset", waiting(trace.WaitGrows, 10, 10, 10), trace.Stuck},
		{"from unseen code", waiting(trace.WaitUnseen, 5, 5), trace.GrowthUnknown},
		{"from the answer", waiting(trace.WaitHinted, 5, 5), trace.GrowthUnknown},
		{"from the clock", waiting(trace.WaitClock, 5, 5), trace.GrowthUnknown},
		{"jitter from the clock", waiting(trace.WaitClock|trace.WaitRandom, 5, 5), trace.Fixed},
	} {
		if got := Pause(test.play).Growth; got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestPause(t *testing.T) {
	long := func(origin trace.WaitOrigin, wait func(i int) int64) *trace.Play {
		var waits []int64
		for i := range caps.LongAttempts - 1 {
			waits = append(waits, wait(i))
		}
		return waiting(origin|trace.WaitGrows, waits...)
	}
	doubling := func(i int) int64 { return second << i }
	site := trace.Site{Line: 7}
	for _, test := range []struct {
		name string
		play *trace.Play
		want trace.Pause
	}{
		{"it gives up", showing(trace.Stopped, waiting(0, 5, 5, 5)), trace.Pause{Growth: trace.Fixed, First: 5, Total: 15}},
		{"it goes on", waiting(trace.WaitRandom, 5, 5), trace.Pause{Growth: trace.Fixed, First: 5, Jitter: true}},
		{"stand-ins have no length", showing(trace.Stopped, waiting(trace.WaitGuessed, 5, 5)), trace.Pause{Growth: trace.Fixed}},
		{"a hint that is waited for", waiting(trace.WaitHinted, 5), trace.Pause{First: 5, Hinted: true}},
		{"a hint without a unit", waiting(trace.WaitHinted|trace.WaitGuessed, 5), trace.Pause{Hinted: true, Bare: true}},
		{"a hint that is handed on", showing(trace.HandedHint, waiting(0, 5)), trace.Pause{Growth: trace.Fixed, First: 5, Hinted: true}},
		{"no cap", long(0, doubling), trace.Pause{Growth: trace.Exponential, First: time.Second, Uncapped: true}},
		{"no cap on stand-ins", long(trace.WaitGuessed, doubling), trace.Pause{Growth: trace.Exponential}},
		{"a cap", long(0, func(i int) int64 { return doubling(min(i, 5)) }), trace.Pause{Growth: trace.Exponential, First: time.Second}},
		{
			"a cap after the shift", long(0, func(i int) int64 { return min(doubling(i), 60*second) }),
			trace.Pause{Growth: trace.Exponential, First: time.Second, Overflow: 35},
		},
		{
			"a cap so high that nobody sees the overflow", long(0, func(i int) int64 { return min(doubling(i), 200_000*second) }),
			trace.Pause{Growth: trace.Exponential, First: time.Second},
		},
		{
			"the place of the first pause",
			&trace.Play{Attempts: []trace.Attempt{{}, {Wait: trace.Wait{Timed: true, Length: 5, Site: site, Deaf: true}}, {Wait: trace.Wait{Timed: true, Length: 5}}}},
			trace.Pause{Growth: trace.Fixed, First: 5, Site: site, Deaf: true},
		},
	} {
		if got := Pause(test.play); got != test.want {
			t.Errorf("%s:\ngot  %+v\nwant %+v", test.name, got, test.want)
		}
	}
}
