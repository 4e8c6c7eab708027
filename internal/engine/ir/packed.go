package ir

import (
	"slices"
	"sync"
)

// A packed is the body of a function as it travels in a fact. An importer runs
// few of the functions that it is offered, and hands most of them on as they came.
type packed struct {
	uses    Uses
	strings []string // what the numbers of texts in data stand for
	data    []byte
	once    sync.Once // some drivers share a fact between goroutines
}

// Uses is what the body of a function refers to.
type Uses struct {
	Funcs, Keys, Types []string
	Instrs             int
}

// Uses returns what the body refers to, without unpacking it.
func (f *Func) Uses() Uses {
	if f.packed != nil {
		return f.packed.uses
	}
	var uses Uses
	add := func(names *[]string, name string) {
		if name != "" && !slices.Contains((*names)[max(len(*names)-recent, 0):], name) {
			*names = append(*names, name)
		}
	}
	for callee := range f.Callees() {
		add(&uses.Funcs, callee)
	}
	for _, constant := range f.Consts {
		if constant.Kind == GlobalConst {
			add(&uses.Keys, constant.Text)
		}
	}
	for in := range f.Instrs() {
		uses.Instrs++
		if add(&uses.Keys, in.Key); in.Op == Box {
			add(&uses.Types, in.Name)
		} else if in.Op == Call {
			for _, typ := range in.Methods {
				add(&uses.Types, typ)
			}
		}
	}
	return uses
}

// recent is how far back a name is looked for. A repeat costs only its bytes.
const recent = 16

// pack returns the body of f in packed form.
func (f *Func) pack() *packed {
	if f.packed != nil {
		return f.packed
	}
	c := &codec{index: map[string]int{}, apart: true}
	c.body(f)
	return &packed{uses: f.Uses(), strings: c.strings, data: c.data}
}

// unpack fills in the body of a function that came in a fact.
func (f *Func) unpack() {
	if f.packed == nil {
		return
	}
	f.packed.once.Do(func() {
		c := &codec{data: f.packed.data, strings: f.packed.strings, decoding: true, apart: true}
		if c.body(f); c.damaged || len(c.data) > 0 {
			panic("the summary of " + f.Name + " is damaged")
		}
	})
}
