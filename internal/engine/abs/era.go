package abs

import "slices"

// An era says who made an object: an entry (zero), or one writer's run. The objects
// of another era than the current one last: every entry finds the very same ones.
type era int32

const eternal era = -1

// Eternal returns the Object of something that was there before any code ran.
func Eternal() Object { return Object{era: eternal} }

type eras struct {
	era, last era
	probe     *Probe
	// soiled are the lasting cells that the current root has written, with what they held before.
	soiled []Write
}

func (e *eras) lasts(o *Object) bool { return o.era != 0 && o.era != e.era || o.era == eternal }

// Lasts reports whether every entry finds this very cell.
func (h *Heap) Lasts(c *Cell) bool { return h.lasts(&c.Object) }

func (e *eras) soil(c *Cell) {
	if c.dirty == 0 && e.lasts(&c.Object) {
		c.dirty, e.soiled = int32(len(e.soiled)+1), append(e.soiled, Write{c, c.value})
	}
}

// Reset switches to the heap as it was before any entry ran.
func (h *Heap) Reset() {
	h.Switch(h.pristine)
	h.Fork()
	h.forgetSoiled(0)
}

func (e *eras) forgetSoiled(from int) {
	for _, s := range e.soiled[from:] {
		s.Cell.dirty = 0
	}
	e.soiled = e.soiled[:from]
}

// isClean reports whether the cell holds that very value.
func (w Write) isClean() bool {
	_, isTuple := w.Value.(Tuple)
	return !isTuple && w.Cell.value == w.Value
}

// clean gives the lasting cells what every entry finds in them, and returns what they held.
func (h *Heap) clean() (hidden []Write) {
	for _, s := range h.soiled {
		if !s.isClean() {
			hidden = append(hidden, Write{s.Cell, s.Cell.value})
			h.Write(s.Cell, s.Value)
		}
	}
	h.Steps += len(hidden) + len(h.soiled)/16
	return hidden
}

// Unsoiled runs f with the lasting cells as every entry finds them, and then undoes its writes to them.
func (h *Heap) Unsoiled(f func()) {
	hidden := h.clean()
	f()
	h.clean()
	for _, w := range hidden {
		h.Write(w.Cell, w.Value)
	}
}

// Eternally runs f, whose objects are kept for all entries.
func (h *Heap) Eternally(f func()) {
	outer := h.era
	h.era = eternal
	f()
	h.era = outer
}

// A Probe is what one run of a function, apart from any entry, stores in package
// variables and in fields that have a Key.
type Probe struct {
	Born   Serial
	Stores []Write
}

func (p *Probe) note(c *Cell, v Value) {
	for part := c; part != nil; part = part.parent {
		if part.Key == "" {
			continue
		}
		i := int(part.slot)
		if i >= len(p.Stores) || p.Stores[i].Cell != part {
			for i = 0; i < len(p.Stores) && p.Stores[i].Cell != part; {
				i++
			}
		}
		if part.slot = int32(i); i == len(p.Stores) {
			p.Stores = append(p.Stores, Write{Cell: part})
		}
		if part == c {
			p.Stores[i].Value = v
		}
	}
}

// lessUntouched returns v without what the field c of an unknown object holds on a path that leaves it alone.
func (c *Cell) lessUntouched(v Value) Value {
	choice, ok := v.(*OneOf)
	if !ok {
		return v
	}
	stored := slices.DeleteFunc(slices.Clone(choice.values), func(alt Value) bool {
		u, ok := alt.(*Unknown)
		return ok && u.of != nil && u.name == c.hash
	})
	if len(stored) == 0 || isConstant(stored[0]) {
		return v
	}
	return choice.Among(stored)
}

// Apart runs f on the heap as every entry finds it. The objects that it makes stay as it leaves them.
func (h *Heap) Apart(f func()) *Probe {
	outer, outerEra, outerProbe, footprint, numbers, soiled := h.Fork(), h.era, h.probe, h.Footprint, h.Numbers, len(h.soiled)
	h.clean()
	p, start := &Probe{Born: h.serial}, h.Fork()
	h.last++
	h.era, h.probe, h.Numbers = h.last, p, Arithmetic{h: h}
	f()
	for i, w := range p.Stores {
		if w.Cell.Written() {
			p.Stores[i].Value = w.Cell.lessUntouched(h.Load(w.Cell))
		}
	}
	kept := h.WritesSince(start)
	h.Switch(outer)
	h.forgetSoiled(soiled)
	for _, w := range kept {
		if c := w.Cell; c.Shared && (c.dirty == 0 || h.soiled[c.dirty-1].isClean()) {
			if c.value = w.Value; c.dirty > 0 {
				h.soiled[c.dirty-1].Value = w.Value
			}
		}
	}
	h.Fork()
	h.era, h.probe, h.Footprint, h.Numbers = outerEra, outerProbe, footprint, numbers
	return p
}
