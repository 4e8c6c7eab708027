package catalog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/catalog/model"
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// The files named described*.go make rows of the models that are written in YAML.

// A description is a model, with the shapes of what the program uses of its library.
type description struct {
	*model.Model
	sources []model.Source
	shapes  []model.Shape // sorted by name
}

// A function is one of a described library's.
type function struct {
	*description
	model.Shape
}

// withPrefix returns the shapes whose names start with prefix.
func (d *description) withPrefix(prefix string) []model.Shape {
	first, _ := slices.BinarySearchFunc(d.shapes, prefix, func(s model.Shape, name string) int { return strings.Compare(s.Name, name) })
	end := first
	for end < len(d.shapes) && strings.HasPrefix(d.shapes[end].Name, prefix) {
		end++
	}
	return d.shapes[first:end]
}

// function also reports whether the shape is known. It is not for a method that is
// only ever called through an interface of the user's.
func (d *description) function(name string) (f function, shaped bool) {
	if shapes := d.withPrefix(name); len(shapes) > 0 && shapes[0].Name == name {
		return function{d, shapes[0]}, true
	}
	f = function{d, model.Shape{Name: name}}
	if receiver := ir.ReceiverOf(name); receiver != "" {
		f.Method, f.Params = true, []model.Value{{Type: receiver, Form: model.Pointer}}
	}
	return f, false
}

// row returns the row for a function, if the model has one.
func (d *description) row(name string) (row, bool) {
	f, shaped := d.function(name)
	role, spelt := d.RoleOf(name)
	if (role == model.Calls || role == model.Dials || role == model.Waits) && !spelt {
		// A wildcard takes in only what can stall.
		switch {
		case !shaped:
			return row{ir.MayTalk, func(c *call) value {
				if !ir.CanStall(c.In, c.Out) {
					return nil
				}
				return f.talk(c, role)
			}}, true
		case !f.Stalls || f.isOption() || f.isHousekeeping():
			role = model.Unnamed
		}
	}
	switch role {
	case model.Calls, model.Dials, model.Waits:
		return talks(func(c *call) value { return f.talk(c, role) }), true
	case model.Retries:
		return acts(f.retryHelper), true
	case model.MarksPermanent:
		return tags(permanentMark), true
	case model.Local:
		return f.localRow(), true
	case model.Opaque:
		return builds(func(c *call) value {
			return c.Return(f.carrier(c, &choices{unseen: c.Make.Unknown(ir.Struct)}, c.Make.Unknown(ir.Struct)))
		}), true
	case model.Unnamed:
		switch {
		case !d.Whole:
			return row{}, false
		case !shaped && ir.BaseName(name) == "Close":
			return plain, true
		case !shaped || f.Stalls && !f.isOption() && !f.isHousekeeping():
			return unlisted, true
		}
		return f.localRow(), true
	}
	return f.serverRow(role), true
}

// housekeeping matches the methods of Go's common interfaces that can fail without the network.
var housekeeping = regexp.MustCompile(`^(Close|Err|Unwrap|Validate|(Marshal|Unmarshal)\w*)$`)

func (f function) isHousekeeping() bool {
	name := ir.BaseName(f.Name)
	return housekeeping.MatchString(name) && (len(f.Params) == 1 || strings.Contains(name, "arshal")) && !f.takes("context:Context")
}

// decodes has the function fill in the variables whose addresses it gets as interfaces.
func (f function) decodes(c *call, from value) {
	for i, arg := range c.Args {
		p, listed := f.param(c, i)
		if p.Form != model.Interface || f.Method && i == 0 || p.Type != "" && (listed || !f.Has(ir.PackageOf(p.Type))) {
			continue
		}
		targets := []value{arg}
		if listed {
			targets = c.Elements(arg)
		}
		for _, target := range targets {
			if _, carrier := settingsOf(c, target); !carrier {
				c.Decode(target, from)
			}
		}
	}
}

func (f function) takes(typ string) bool {
	return slices.ContainsFunc(f.Params, func(p model.Value) bool { return p.Type == typ })
}

func (f function) isOption() bool {
	return slices.ContainsFunc(f.sources, func(s model.Source) bool { return model.Fit(s.Options, f.Name) > 0 }) || f.isSetter()
}

func (f function) isSetter() bool {
	return f.Method && slices.ContainsFunc(f.sources, func(s model.Source) bool { return model.Fit(s.Setters, f.Name) > 0 })
}

// localRow is for a function that does not use the network. What it makes has the
// settings of what it is given.
func (f function) localRow() row {
	switch {
	case !f.Whole:
		return plain
	case f.isSetter():
		return builds(func(c *call) value {
			f.set(c)
			return nil
		})
	case len(f.Params) == 1 && f.Result.Form == model.Pointer && f.Params[0].Form == model.Data && f.Params[0].Type == f.Result.Type && !f.Has(ir.PackageOf(f.Result.Type)):
		// Libraries have such helpers for their optional fields.
		return computes(func(c *call) value { return c.NewLike("", c.Arg(0)) })
	case f.Result.Type == "context:Context":
		return does(passesThrough)
	case f.Method && f.isContext(f.Params[0].Type) && f.Result.Type == f.Params[0].Type:
		return plain
	case f.carries(f.Result) || f.isOption():
		return builds(func(c *call) value {
			if !f.Has(ir.PackageOf(f.Result.Type)) && f.isConfiguration(f.Result.Type) {
				// Other libraries read its other fields.
				return c.Return(f.carrier(c, f.choose(c), abs.Zero))
			}
			return c.Return(f.carrier(c, f.choose(c), c.Computed(ir.Struct, dataOf(c)...)))
		})
	case f.takes(":error"):
		return pure // it passes the error on
	case f.Stalls, len(f.Params) == 1 && f.Method && f.Result.Type == ":bool":
		// The latter may be an iterator's Next.
		return does(func(c *call) value {
			f.decodes(c, c.Make.Input(ir.Other))
			return nil
		})
	}
	return pure
}

// carries reports whether a value of some type can hold settings. An option may be a bare function.
func (d *description) carries(v model.Value) bool {
	return d.Whole && (v.Form != model.Data && d.Has(ir.PackageOf(v.Type)) || v.Form == model.Func && v.Type == "" || d.hasSettings(v.Type))
}

// hasSettings reports whether a type has any in its fields.
func (d *description) hasSettings(typ string) bool {
	return slices.ContainsFunc(d.sources, func(s model.Source) bool { return model.Fit(s.Fields, typ) > 0 })
}

// dataOf returns the arguments that tell one request from another.
func dataOf(c *call) []value {
	if class := c.In.At(0); len(c.Args) == 0 || class == ir.Context || class == ir.Function {
		return dataArgs(c)
	}
	return append(dataArgs(c), c.Arg(0))
}

// settingsField holds the settings of an object, in an object that its parts share.
const settingsField = "<settings>"

// carrier returns the function's result, with the chosen settings. Its other fields are those of base.
func (f function) carrier(c *call, chosen *choices, base value) value {
	settings := chosen.object(c, f.Result.Type)
	if f.Server != nil && chosen.parent == nil {
		c.Set(settings, routerField, c.New(f.Result.Type))
	}
	return f.part(c, f.Result, settings, base, nil)
}

// maxParts bounds how deep the parts of a client lie, as in client.Chat.Completions.
const maxParts = 5

func (d *description) part(c *call, v model.Value, settings, base value, within []string) value {
	if role, _ := d.RoleOf(v.Type); v.Form == model.Func && within != nil {
		f, _ := d.function(v.Type)
		return c.Func(func(c *call) value {
			c.Name = v.Type
			if chosen := f.chooseOver(c, &choices{parent: settings}); role == model.Calls {
				return f.exchange(c, role, chosen)
			} else if f.carries(f.Result) {
				return c.Return(f.carrier(c, chosen, c.Computed(ir.Struct, dataOf(c)...)))
			}
			return nil
		})
	}
	object := c.NewLike(v.Type, base)
	c.Set(object, settingsField, settings)
	d.fill(c, object, v.Type, settings)
	if len(within) < maxParts && !slices.Contains(within, v.Type) {
		for _, field := range d.withPrefix(v.Type + ".") {
			if field.Kind == model.FieldShape && d.isPart(field) {
				inner := c.Computed(ir.Struct, base, abs.Text(field.Name))
				c.Set(object, field.Result.Name, d.part(c, field.Result, settings, inner, append(slices.Clip(within), v.Type)))
			}
		}
	}
	if v.Form == model.Struct {
		return c.Load(object)
	}
	return object
}

// isPart reports whether a field holds something that works for its owner, and not a setting.
func (d *description) isPart(field model.Shape) bool {
	owner := strings.TrimSuffix(field.Name, "."+field.Result.Name)
	return !slices.ContainsFunc(d.sources, func(s model.Source) bool {
		return slices.ContainsFunc(s.Fields, func(n model.Name) bool { return n.Members[0] == field.Result.Name && n.Matches(owner) })
	})
}
