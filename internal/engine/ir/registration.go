package ir

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/engine/caps"
)

// A Registration says that one of the user's initializers adds to a table in a package
// variable. Nothing calls an initializer, so every importer is handed those of all its imports.
type Registration struct {
	Key string // of the variable
	By  string
	// Through is the writer that the initializer calls to do so, if it is none itself.
	Through string
	// Nests reports that the table is another package's, and that this one also reads it: its plug-ins load plug-ins.
	Nests bool
}

func compareRegistrations(a, b Registration) int {
	return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.By, b.By), cmp.Compare(a.Through, b.Through))
}

// Registrations returns those of all units, in order.
func (p *Program) Registrations() []Registration {
	if p.registrations == nil {
		all := []Registration{}
		for _, u := range p.units {
			all = append(all, u.Registrations...)
		}
		slices.SortFunc(all, compareRegistrations)
		p.registrations = slices.Compact(all)
	}
	return p.registrations
}

// Followed returns the registrations for a variable, unless there is too much behind them to follow from each use of it.
func (p *Program) Followed(key string) []Registration {
	all := p.Registrations()
	first, _ := slices.BinarySearchFunc(all, Registration{Key: key}, compareRegistrations)
	end := first
	for end < len(all) && all[end].Key == key {
		end++
	}
	if end-first > caps.Registrations || slices.ContainsFunc(all[first:end], func(r Registration) bool { return r.Nests }) {
		return nil
	}
	return all[first:end]
}

// With returns w with the initializers of some registrations in place of the writers that they call.
func (w *Writers) With(registrations []Registration) *Writers {
	replace := func(writers []string) []string {
		replaced := slices.Clone(writers)
		for _, r := range registrations {
			if slices.Contains(writers, r.Through) {
				replaced = union(slices.DeleteFunc(replaced, func(name string) bool { return name == r.Through }), []string{r.By})
			}
		}
		return replaced
	}
	filled := *w
	filled.Stores, filled.Tweaks = replace(w.Stores), replace(w.Tweaks)
	return &filled
}
