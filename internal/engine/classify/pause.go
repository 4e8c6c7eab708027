package classify

import (
	"slices"
	"time"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// horizon is the total wait past which nobody is there to see what comes next.
const horizon = 30 * 24 * time.Hour

// Pause sums up the waits between the attempts of a play.
func Pause(p *trace.Play) (pause trace.Pause) {
	if !goesRound(p) {
		return pause
	}
	var waits []int64
	var origin trace.WaitOrigin
	event := p.Shows(trace.Skipped)
	for _, a := range p.Attempts[1:] {
		if a.Wait.Timed && !pause.Site.IsValid() {
			pause.Site, pause.Loop, pause.Deaf = a.Wait.Site, a.Wait.Loop, a.Wait.Deaf
		}
		waits, origin, event = append(waits, a.Wait.Length), origin|a.Wait.Origin, event || a.Wait.Event
	}
	pause.Jitter, pause.Hinted = origin&trace.WaitRandom != 0, origin&trace.WaitHinted != 0 || p.Shows(trace.HandedHint)
	pause.Bare = origin&(trace.WaitHinted|trace.WaitGuessed|trace.WaitClock) == trace.WaitHinted|trace.WaitGuessed &&
		trace.IsUnitless(time.Duration(slices.Max(waits)))
	exact := origin&trace.WaitGuessed == 0
	if exact {
		pause.First = time.Duration(waits[0])
		for i := 0; p.Shows(trace.Stopped) && i < len(waits); i++ {
			pause.Total += min(time.Duration(waits[i]), horizon)
		}
	}
	if origin&(trace.WaitUnseen|trace.WaitHinted) != 0 || origin&trace.WaitClock != 0 && !pause.Jitter {
		return pause
	}
	if pause.Growth = growth(waits[:min(len(waits), caps.ShortPlay-1)], origin); pause.Growth == trace.NoPause && event {
		pause.Growth = trace.GrowthUnknown
	}
	if pause.Growth == trace.Exponential && exact {
		pause.Uncapped, pause.Overflow = ending(waits)
	}
	return pause
}

// ending reports whether growing waits grow past the horizon, or after which attempt they overflow.
func ending(waits []int64) (uncapped bool, overflow int) {
	var total time.Duration
	for i := 1; i < len(waits); i++ {
		if total += time.Duration(waits[i-1]); total > horizon {
			return waits[i-1] > waits[max(i-2, 0)], 0
		}
		if waits[i] <= 0 && waits[i-1] > 0 {
			return false, i + 1
		}
	}
	return false, 0
}

func growth(waits []int64, origin trace.WaitOrigin) trace.Growth {
	var rises, falls, bends, pauses bool
	for i, w := range waits {
		pauses = pauses || w > 0
		if i > 0 {
			rises, falls = rises || w > waits[i-1], falls || w < waits[i-1]
		}
		if i > 1 {
			// Rounding can bend a line by a nanosecond or two.
			bend := (w - waits[i-1]) - (waits[i-1] - waits[i-2])
			bends = bends || bend > 2 || bend < -2
		}
	}
	meantToGrow, guessed := origin&trace.WaitGrows != 0, origin&trace.WaitGuessed != 0
	switch {
	case !pauses && guessed:
		return trace.GrowthUnknown
	case !pauses:
		return trace.NoPause
	case meantToGrow && (rises && !falls || len(waits) == 1 || guessed):
		return trace.Exponential
	case meantToGrow:
		return trace.Stuck
	case rises && !falls && (bends || len(waits) == 2 && waits[1] > 2*waits[0] && waits[0] > 0):
		return trace.Exponential
	case rises && !falls, len(waits) == 1 && origin&trace.WaitStepped != 0:
		return trace.Linear
	}
	return trace.Fixed
}
