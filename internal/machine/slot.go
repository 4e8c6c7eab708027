package machine

import "github.com/resilint/resilint/internal/ir"

// takeSlot notes that the path passes something that limits concurrency. If that
// is a channel, passing it a second time gives the slot back.
func (m *Machine) takeSlot(channel *Cell) {
	m.serial++
	m.events++
	task := m.scope.nearest(taskScope)
	held := task != nil && m.slotIn != nil && task.parent.nearest(loopScope) != nil && m.slot > task.parent.nearest(loopScope).born
	if own := m.scope.nearest(loopScope); own != nil && own.born > m.slot && channel != nil && channel.class == ir.Chan && channel != m.slotIn {
		held = false // the goroutine's own loop takes a slot for each turn
	}
	if !held || channel == nil {
		m.slot, m.slotIn = m.serial, channel
	} else if m.slotIn == channel {
		m.slot, m.slotIn = 0, nil
	}
}

// passChannel is takeSlot for a send or a receive.
func (m *Machine) passChannel(channel *Cell, sends bool) {
	if sends == m.slotSent || !m.freeSlot(channel) {
		m.takeSlot(channel)
		m.slotSent = sends
	}
}

// freeSlot reports whether a loop's turn gives back the slot under which it has
// started a goroutine, and notes that the slot then limits nothing.
func (m *Machine) freeSlot(semaphore *Cell) bool {
	loop := m.scope.nearest(loopScope)
	if m.slotIn != semaphore || m.spawned < m.slot || loop == nil || loop.born > m.slot {
		return false
	}
	m.root.freed[m.slot] = true
	m.slot, m.slotIn = 0, nil
	return true
}

// TakeSlot notes that the path passes something that limits concurrency.
func (c *Call) TakeSlot() { c.m.takeSlot(nil) }

// Acquire is TakeSlot for a semaphore, whose slot Release gives back.
func (c *Call) Acquire(semaphore Value) {
	c.m.takeSlot(nil)
	c.m.slotIn = c.m.cellAt(semaphore)
}

// Release gives back the slot of a semaphore.
func (c *Call) Release(semaphore Value) { c.m.freeSlot(c.m.cellAt(semaphore)) }

// Lock notes that the path locks or unlocks a mutex. One that a goroutine holds
// across a call lets one such call run at a time.
func (c *Call) Lock(mutex Value, locks bool) {
	if m := c.m; m.scope.nearest(taskScope) != nil && (locks || m.slotIn == m.cellAt(mutex)) {
		m.takeSlot(m.cellAt(mutex))
	}
}
