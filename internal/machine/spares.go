package machine

import "slices"

// spares are the slices of calls that have returned, kept for those to come.
type spares[T any] [][]T

// take returns a slice of n zero values.
func (s *spares[T]) take(n int) []T {
	var spare []T
	if last := len(*s) - 1; last >= 0 {
		spare, *s = (*s)[last], (*s)[:last]
	}
	spare = slices.Grow(spare[:0], n)[:n]
	clear(spare)
	return spare
}

// put takes a slice away from its owner.
func (s *spares[T]) put(owned *[]T) { *s, *owned = append(*s, *owned), nil }
