package abs

import "github.com/resilint/resilint/internal/engine/ir"

const footprintWords = 64

// A Footprint is the names of the fields, variables and functions that a run has
// used. It may seem to hold more than it does, never less.
type Footprint struct {
	bits [footprintWords]uint64
	// Watched reports that a field of Heap.Watch was read.
	Watched bool
}

// Touch adds a name.
func (f *Footprint) Touch(name string) { f.add(Hash(name)) }

// Has reports whether a name may have been added.
func (f *Footprint) Has(name string) bool { return f.has(Hash(name)) }

func (f *Footprint) add(hash ID)      { f.bits[hash>>6%footprintWords] |= 1 << (hash & 63) }
func (f *Footprint) has(hash ID) bool { return f.bits[hash>>6%footprintWords]&(1<<(hash&63)) != 0 }

// Merge adds the names of g, and reports whether any was new.
func (f *Footprint) Merge(g *Footprint) (grew bool) {
	var added uint64
	for i, word := range &g.bits {
		added |= word &^ f.bits[i]
		f.bits[i] |= word
	}
	f.Watched = f.Watched || g.Watched
	return added != 0
}

// whole returns the name under which a footprint says that all the fields of c are used at once.
func (c *Cell) whole() ID {
	if c.Type != "" {
		if c.typeHash == 0 {
			c.typeHash = Hash(c.Type)
		}
		return c.typeHash
	}
	return wholeField(c.hash)
}

func wholeField(name ID) ID { return Mix(name, 11) }

// touchPath adds the fields that lead to c, which may be nil, from the variable that it is part of.
func (h *Heap) touchPath(c *Cell) {
	for ; c != nil && c.parent != nil; c = c.parent {
		h.Footprint.add(c.hash)
	}
}

func (h *Heap) touchWhole(c *Cell) {
	if c.Class == ir.Struct || c.Class == 0 || c.Class == ir.Other || c.Class == ir.Map || c.kids != nil {
		h.Footprint.add(c.whole())
	}
}
