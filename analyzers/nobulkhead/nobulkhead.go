// Package nobulkhead reports goroutines that fan out to the network with no limit.
package nobulkhead

import (
	"cmp"
	_ "embed"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

//go:embed doc.md
var doc string

// Rule is the nobulkhead rule.
var Rule = &finding.Rule{
	Name:     "nobulkhead",
	Doc:      doc,
	Question: "Is fan-out limited?",
	Kinds: []finding.Kind{
		{Name: "fan-out", Summary: "each item of an input gets a goroutine that calls the network, and nothing limits them"},
		finding.UnknownKind,
	},
	Judge: judge,
}

func judge(t *trace.Trace) (checks []finding.Check) {
	for _, call := range t.Calls() {
		fan := call.FanOut
		if fan == nil || !fan.Loop.Own && !mapsInParallel(call) {
			continue
		}
		c := finding.About(t, call, fan.Loop)
		if !fan.Loop.Own {
			c = finding.About(t, call, fan.Spawn.LastOwn())
		}
		if !c.Local() {
			c.Place = cmp.Or(fan.Spawn.LastIn(t.Pkg), c.Place)
		}
		c.Operation = "goroutine for each item"
		switch {
		case fan.Limited == trace.Fault && stays(fan):
			c.Doubt("cannot tell whether the goroutines of the loop%s can be limited: each goes on in a loop after %s, so a limit may starve the later ones", c.At(fan.Loop), c.Op())
		case fan.Limited == trace.Fault:
			c.Fail("fan-out", "the loop%s starts a goroutine%s for each item, and nothing limits how many wait in %s at once; use errgroup's SetLimit, a worker pool or a resil.Bulkhead",
				c.At(fan.Loop), c.At(fan.Spawn.LastOwn()), c.Op())
			c.Explain(finding.Step{Site: fan.Loop, Note: "a turn for each item"})
			c.Joint = spawnJoint(t, call)
		case fan.Limited == trace.Unknown:
			c.Doubt("cannot tell whether anything limits how many goroutines of the loop%s wait in %s at once: code that cannot be seen may do so", c.At(fan.Loop), c.Op())
		}
		checks = append(checks, c)
	}
	return checks
}

// spawnJoint returns the finding for a helper that starts the goroutines of several loops, or nil. One limit in it serves them all.
func spawnJoint(t *trace.Trace, call *trace.Call) *finding.Check {
	fan := call.FanOut
	spawn := fan.Spawn.Last()
	if !spawn.Own || fan.Awaited || spawn.Pkg == fan.Loop.Pkg && spawn.Func == fan.Loop.Func || !startsItsOwnCall(call) {
		return nil
	}
	c := finding.About(t, call, spawn)
	c.Key, c.Operation = "spawn "+c.Key, "goroutine for each item"
	c.Fail("fan-out", "several loops start this goroutine for each item, and nothing limits how many wait in %s at once; use a worker pool or a resil.Bulkhead here", c.Op())
	c.Explain(finding.Step{Site: fan.Loop, Note: "a turn for each item"})
	return &c
}

// startsItsOwnCall reports whether the function that starts a goroutine also has its call. One that
// runs any function, as to recover from panics, is no place for a limit.
func startsItsOwnCall(call *trace.Call) bool {
	spawn, own := call.FanOut.Spawn.Last(), call.Path.LastOwn()
	return spawn.Pkg == own.Pkg && spawn.Func == own.Func
}

// stays reports whether each goroutine may go on for as long as the program runs, or leaves another that does.
func stays(fan *trace.FanOut) bool {
	return fan.Waits&trace.Resides != 0 && (!fan.Awaited || fan.Waits&trace.Spawns != 0)
}

// mapsInParallel reports whether the user has a third party's helper run a function of theirs for each item, and wait for all.
func mapsInParallel(call *trace.Call) bool {
	spawn := call.FanOut.Spawn
	return call.FanOut.Awaited && len(spawn) > 1 && spawn[len(spawn)-2].Own && call.Path.LastOwn() != spawn.LastOwn()
}
