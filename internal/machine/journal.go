package machine

import "github.com/resilint/resilint/internal/ir"

// The cells hold the heap of one path at a time. Other paths are nodes in a tree
// of writes, and switching to one undoes and redoes the writes in between. A
// branch thus costs what it writes, whatever the size of the heap.
type write struct {
	prev       *write
	depth      int
	serial     serial
	cell       *Cell // nil in a node that only marks a fork
	old, value Value
	// adopted reports that the cell was made on a path that has been merged into
	// this one. A path that forked off before the merge has never seen it.
	adopted bool
}

func (m *Machine) write(c *Cell, v Value) {
	// No other path can know of a cell that was made since the last fork.
	if c.born <= m.forked {
		m.heap = &write{m.heap, m.heap.depth + 1, m.serial, c, c.value, v, false}
	}
	c.value, m.oldestWritten = v, min(m.oldestWritten, c.born)
}

// forkHeap returns a node to which the machine can come back.
func (m *Machine) forkHeap() *write {
	if m.heap.serial != m.serial {
		m.heap = &write{prev: m.heap, depth: m.heap.depth + 1, serial: m.serial}
	}
	m.forked = m.serial
	return m.heap
}

func commonAncestor(a, b *write) *write {
	for a != b {
		if a.depth > b.depth {
			a = a.prev
		} else {
			b = b.prev
		}
	}
	return a
}

// switchHeap makes target the current heap.
func (m *Machine) switchHeap(target *write) {
	if target == m.heap {
		return
	}
	fork := commonAncestor(m.heap, target)
	for w := m.heap; w != fork; w = w.prev {
		if w.cell != nil {
			w.cell.value = w.old
		}
	}
	redo := m.scratch[:0]
	for w := target; w != fork; w = w.prev {
		if w.cell != nil {
			redo = append(redo, w)
		}
	}
	for i := len(redo) - 1; i >= 0; i-- {
		redo[i].cell.value = redo[i].value
	}
	m.heap, m.scratch = target, redo
}

type change struct {
	cell     *Cell
	inA, inB bool
	adopted  bool // by the first of its writes
	a, b     Value
}

// changes lists the cells that were written on the way to a or b since fork.
func changes(fork, a, b *write) []change { return appendChanges(nil, fork, a, b) }

func appendChanges(list []change, fork, a, b *write) []change {
	for side, w := range []*write{a, b} {
		for ; w != fork; w = w.prev {
			if w.cell == nil {
				continue
			}
			// A cell remembers its place in the last list that it was in.
			i := int(w.cell.listed)
			if i >= len(list) || list[i].cell != w.cell {
				i, w.cell.listed = len(list), int32(len(list))
				list = append(list, change{cell: w.cell})
			}
			list[i].adopted = w.adopted
			list[i].inA, list[i].inB = list[i].inA || side == 0, list[i].inB || side == 1
		}
	}
	return list
}

// joinHeaps returns a heap that stands for both a and b, and switches to it.
// With keepB, what both paths can see stays as it is in b, but a map gains the entries of a.
func (m *Machine) joinHeaps(a, b *write, choice marks, keepB bool) *write {
	fork := commonAncestor(a, b)
	list := appendChanges(m.spareChanges.take(0), fork, a, b)
	defer m.spareChanges.put(&list)
	m.steps += len(list)
	// A cell that was made on one of the paths has nothing to be joined with.
	onBoth := func(c *change) bool {
		gained := keepB && c.cell.parent != nil && c.cell.parent.class == ir.Map
		return c.cell.born <= fork.serial && !c.adopted && !gained || c.inA && c.inB
	}
	m.switchHeap(a)
	for i := range list {
		if c := &list[i]; !onBoth(c) {
			c.a = c.cell.value
		} else if !keepB {
			c.a = m.shallow(c.cell)
		}
	}
	m.switchHeap(b)
	for i := range list {
		if c := &list[i]; onBoth(c) && !keepB {
			c.b = m.join(c.a, m.shallow(c.cell), choice)
		}
	}
	for _, c := range list {
		switch {
		case !onBoth(&c) && c.inA:
			m.write(c.cell, c.a)
			m.heap.adopted = m.heap.cell == c.cell
		case c.b != nil && (c.cell.value == nil || !same(c.b, c.cell.value)):
			m.write(c.cell, c.b)
		}
	}
	return m.forkHeap()
}
