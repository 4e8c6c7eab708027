package ir

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/resilint/resilint/internal/trace"
)

// Units are most of every fact, and go vet has each importer read them anew.
// gob spells out every name wherever it stands and takes its time by reflection,
// so a unit has its own encoding: varints, with each string written once.

// GobEncode implements gob.GobEncoder.
func (u Unit) GobEncode() ([]byte, error) {
	c := &codec{index: map[string]int{}}
	c.unit(&u)
	return c.data, nil
}

// GobDecode implements gob.GobDecoder.
func (u *Unit) GobDecode(data []byte) error {
	c := &codec{data: slices.Clone(data), decoding: true} // bodies keep parts of it
	if c.unit(u); c.damaged || len(c.data) > 0 {
		return errors.New("damaged summaries")
	}
	return nil
}

// A codec encodes or decodes, so that one function describes each type for both.
type codec struct {
	data              []byte
	decoding, damaged bool
	apart             bool           // the strings are kept beside the data, not in it
	index             map[string]int // when encoding
	strings           []string
}

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func number[T integer](c *codec, v *T) {
	if !c.decoding {
		c.data = binary.AppendVarint(c.data, int64(*v))
		return
	}
	n, size := binary.Varint(c.data)
	*v, c.data, c.damaged = T(n), c.data[max(size, 0):], c.damaged || size <= 0
}

// length is a number that counts things of at least a byte each.
func (c *codec) length(n int) int {
	if number(c, &n); c.decoding && (n < 0 || n > len(c.data)) {
		c.damaged = true
		return 0
	}
	return n
}

func (c *codec) flag(v *bool) {
	n := 0
	if *v {
		n = 1
	}
	if number(c, &n); c.decoding {
		*v = n != 0
	}
}

// text writes the number of a string, and the string itself if that number is new.
func text[T ~string](c *codec, v *T) {
	if !c.decoding {
		i, known := c.index[string(*v)]
		if !known {
			i = len(c.index)
			c.index[string(*v)] = i
		}
		if number(c, &i); !known && c.apart {
			c.strings = append(c.strings, string(*v))
		} else if !known {
			c.length(len(*v))
			c.data = append(c.data, *v...)
		}
		return
	}
	var i int
	if number(c, &i); i == len(c.strings) && !c.apart {
		n := c.length(0)
		c.strings, c.data = append(c.strings, string(c.data[:n])), c.data[n:]
	}
	if c.damaged = c.damaged || i < 0 || i >= len(c.strings); !c.damaged {
		*v = T(c.strings[i])
	}
}

func list[T any](c *codec, items *[]T, item func(*codec, *T)) {
	if n := c.length(len(*items)); c.decoding && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		item(c, &(*items)[i])
	}
}

func pointers[T any](c *codec, items *[]*T, item func(*codec, *T)) {
	list(c, items, func(c *codec, p **T) {
		if c.decoding {
			*p = new(T)
		}
		item(c, *p)
	})
}

func (c *codec) unit(u *Unit) {
	pointers(c, &u.Funcs, (*codec).function)
	pointers(c, &u.Types, (*codec).methodTable)
	pointers(c, &u.Writers, func(c *codec, w *Writers) {
		text(c, &w.Key)
		list(c, &w.Stores, text)
		list(c, &w.Tweaks, text)
		c.flag(&w.Escapes)
		c.site(&w.Site)
		list(c, &w.Targets, text)
		list(c, &w.Abstract, text)
	})
	list(c, &u.Libraries, func(c *codec, l *Library) {
		text(c, &l.Path)
		text(c, &l.Version)
	})
	list(c, &u.Registrations, func(c *codec, r *Registration) {
		text(c, &r.Key)
		text(c, &r.By)
		text(c, &r.Through)
		c.flag(&r.Nests)
	})
}

func (c *codec) function(f *Func) {
	text(c, &f.Name)
	c.site(&f.Site)
	number(c, &f.Traits)
	number(c, &f.Size)
	c.flag(&f.Vast)
	c.flag(&f.Wanting)
	c.flag(&f.Recursive)
	c.flag(&f.Method)
	text(c, &f.Params)
	text(c, &f.Results)
	number(c, &f.FreeVars)
	number(c, &f.Regs)
	number(c, &f.Deadline)
	number(c, &f.Attempts)
	if c.decoding {
		f.packed = new(packed)
	}
	p := f.pack()
	list(c, &p.uses.Funcs, text)
	list(c, &p.uses.Keys, text)
	list(c, &p.uses.Types, text)
	number(c, &p.uses.Instrs)
	list(c, &p.strings, text)
	if n := c.length(len(p.data)); c.decoding {
		p.data, c.data = c.data[:n], c.data[n:]
	} else {
		c.data = append(c.data, p.data...)
	}
}

func (c *codec) body(f *Func) {
	list(c, &f.Named, number)
	list(c, &f.Consts, (*codec).constant)
	list(c, &f.Blocks, (*codec).block)
	list(c, &f.Loops, func(c *codec, l *Loop) {
		number(c, &l.Head)
		number(c, &l.End)
		c.pos(&l.At)
		c.flag(&l.Items)
		c.flag(&l.Capped)
		c.flag(&l.Batch)
		c.flag(&l.Collects)
		c.flag(&l.Indexed)
	})
}

func (c *codec) constant(k *Const) {
	number(c, &k.Kind)
	number(c, &k.Class)
	number(c, &k.Int)
	text(c, &k.Text)
	bits := math.Float64bits(k.Float)
	if number(c, &bits); c.decoding {
		k.Float = math.Float64frombits(bits)
	}
}

func (c *codec) block(b *Block) {
	list(c, &b.Params, number)
	list(c, &b.Instrs, (*codec).instr)
	list(c, &b.Edges, func(c *codec, e *Edge) {
		number(c, &e.To)
		list(c, &e.Args, number)
	})
	number(c, &b.Heads)
}

func (c *codec) instr(in *Instr) {
	number(c, &in.Op)
	number(c, &in.Class)
	number(c, &in.Dst)
	list(c, &in.Args, number)
	// Many instructions have nothing more.
	more := in.Flags != 0 || in.Token != 0 || in.N != 0 || in.Name != "" || in.Key != "" || in.Methods != nil || in.In != "" || in.Out != "" || in.At.Line != 0
	if c.flag(&more); !more {
		return
	}
	number(c, &in.Flags)
	number(c, &in.Token)
	number(c, &in.N)
	text(c, &in.Name)
	text(c, &in.Key)
	list(c, &in.Methods, text)
	text(c, &in.In)
	text(c, &in.Out)
	c.pos(&in.At)
}

func (c *codec) methodTable(t *Type) {
	text(c, &t.Name)
	list(c, &t.Methods, func(c *codec, m *Method) {
		text(c, &m.Name)
		c.flag(&m.Pointer)
	})
	list(c, &t.Embeds, func(c *codec, e *Embed) {
		text(c, &e.Field)
		text(c, &e.Key)
		text(c, &e.Type)
		c.flag(&e.Interface)
		list(c, &e.Methods, text)
	})
}

func (c *codec) pos(p *Pos) {
	number(c, &p.Line)
	number(c, &p.Col)
}

func (c *codec) site(s *trace.Site) {
	text(c, &s.Pkg)
	text(c, &s.Func)
	text(c, &s.File)
	number(c, &s.Line)
	number(c, &s.Col)
	c.flag(&s.Own)
	c.flag(&s.Test)
}
