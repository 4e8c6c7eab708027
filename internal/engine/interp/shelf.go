package interp

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
)

// A shelf has all the runs that are remembered. When it is full it drops those that save the
// fewest steps for their size, and have waited longest to do so (GreedyDual-Size).
type shelf struct {
	runs  []*run
	size  int // of them all
	floor int // the worth of the last one that was dropped
}

// A shelving says where a run is kept, and what it is worth.
type shelving struct {
	table *table
	shape abs.ID
	size  int // the steps that it took to copy
	uses  int
	worth int
}

// put remembers a run whose shelving is filled in.
func (s *shelf) put(r *run) {
	r.table.runs[r.shape], s.runs = append(r.table.runs[r.shape], r), append(s.runs, r)
	s.use(r)
	if s.size += r.size; s.size > caps.Remembered {
		s.clear(caps.Remembered * 7 / 8)
	}
}

func (s *shelf) use(r *run) {
	r.uses++
	r.worth = s.floor + r.uses*r.cost/(r.size+1)
}

// drop forgets the runs of a table that have one shape.
func (s *shelf) drop(t *table, shape abs.ID) {
	for _, r := range t.runs[shape] {
		s.size, *r = s.size-r.size, run{}
	}
	delete(t.runs, shape)
}

// clear drops runs until no more than size is left.
func (s *shelf) clear(size int) {
	slices.SortStableFunc(s.runs, func(a, b *run) int { return cmp.Compare(a.worth, b.worth) })
	for _, r := range s.runs {
		if r.table != nil && s.size > size {
			s.floor = r.worth
			s.drop(r.table, r.shape)
		}
	}
	s.runs = slices.DeleteFunc(s.runs, func(r *run) bool { return r.table == nil })
}
