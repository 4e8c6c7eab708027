package interp

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
)

// Decisions are what a path has found unknown booleans and strings to be. Where the
// branches of a test meet, the decisions from before it still hold.
type Decisions struct{ last *narrowing }

// A flag is an unknown boolean, by its identity.
type flag abs.ID

func (f flag) Identity() abs.ID { return abs.ID(f) }

func (d *Decisions) add(subject, found abs.Value) { d.last = d.last.with(subject, found) }

// Matched returns the constant that an unknown string was last found to be, or "".
func (d Decisions) Matched() abs.Text {
	for k := d.last; k != nil; k = k.prev {
		if text, ok := k.to.(abs.Text); ok {
			return text
		}
	}
	return ""
}

// OnFlag reports whether the last decision was on a boolean, or that an optional part of an answer is there.
func (d Decisions) OnFlag() bool {
	if d.last == nil {
		return false
	}
	_, ok := d.last.from.(flag)
	return ok
}

// Excludes reports whether one boolean is true in d and false in e, or the reverse.
func (d Decisions) Excludes(e Decisions) bool {
	for k := d.last; k != nil && d.last.depth-k.depth < caps.RecentTests; k = k.prev {
		for n := e.last; k.from != nil && n != nil && e.last.depth-n.depth < caps.RecentTests; n = n.prev {
			if n.from == k.from && n.to != k.to {
				return true
			}
		}
	}
	return false
}

// Rebased returns onto, followed by what d has decided since before.
func (d Decisions) Rebased(before, onto Decisions) Decisions {
	if d == before || d.last == nil {
		return onto
	}
	rebased := Decisions{d.last.prev}.Rebased(before, onto)
	rebased.add(d.last.from, d.last.to)
	return rebased
}
