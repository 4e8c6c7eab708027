package abs

// Advances reports whether a variable that held before and now holds after may be
// counting, or keeping a state: a further turn of a loop could then go another way.
func Advances(before, after Value) bool {
	if after == nil || before != nil && Same(before, after) {
		return false
	}
	switch after := Unbox(after).(type) {
	case *Error, Composite:
		return false
	case *Unknown:
		return after.Marks&(Stepped|Grows) != 0
	case *Number:
		return after.Marks&(Clock|Stepped|Grows) != Clock
	}
	return true
}

// Advanced reports whether any variable that there was in the heap from Advances on the way to the heap to.
func Advanced(from, to *Snapshot) bool {
	fork := commonAncestor(from, to)
	for w := to; w != fork; w = w.prev {
		if w.cell != nil && w.cell.Born <= from.serial && Advances(w.old, w.value) {
			return true
		}
	}
	return false
}
