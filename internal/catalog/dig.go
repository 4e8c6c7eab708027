package catalog

import (
	"reflect"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A container calls each constructor once, when a function that it invokes first needs one of its
// results. It tells results apart by type and name, or gathers them in a group.

const (
	digPath = "go.uber.org/dig"

	// Of a container.
	providersField = "<providers>"
	// Of a provider, and of an annotation that sets the field.
	targetField     = "<target>" // a constructor, or a value
	asField         = "<as>"
	resultTagsField = "<result tags>"
	paramTagsField  = "<parameter tags>"
	obscuresField   = "<obscures>" // what it gives is not seen, and takes the place of what others do
	builtField      = "<built>"
)

var dig = library{
	paths: []string{digPath},
	funcs: rows{
		"*":   plain,
		"New": builds(func(c *call) value { return c.New(digPath + ":Container") }),
		// A scope is taken to see all providers.
		"*.Scope": builds(passes(0)),
		"*.Provide": builds(func(c *call) value {
			c.Add(c.Arg(0), providersField, annotated(c, c.Arg(1), c.Arg(2)))
			return nil
		}),
		"*.Decorate": builds(func(c *call) value {
			c.Add(c.Arg(0), providersField, obscuring(c, c.Arg(1)))
			return nil
		}),
		"*.Invoke": launches(func(c *call) value {
			newInjector(c, c.Arg(0)).call(providerOf(c, c.Arg(1)))
			return nil
		}),
		"As":    annotates(asField),
		"Name":  builds(func(c *call) value { return tagged(c, "name", c.Arg(0)) }),
		"Group": builds(func(c *call) value { return tagged(c, "group", c.Arg(0)) }),
	},
}

// MarksDependencies reports whether each field of a struct that embeds the type is injected by itself.
func (*Catalog) MarksDependencies(typeName string) bool {
	return typeName == digPath+":In" || typeName == digPath+":Out"
}

const providerType = digPath + ":provider"

func annotates(field string) row {
	return builds(func(c *call) value { return c.NewWith(providerType, fields{field: c.Arg(0)}) })
}

func tagged(c *call, key string, name value) value {
	text, _ := abs.TextOf(name)
	return c.NewWith(providerType, fields{resultTagsField: c.Make.Slice(abs.Text(key + `:"` + text + `"`))})
}

// providerOf returns a new provider for a function or a value, which may be annotated.
func providerOf(c *call, target value) value {
	if abs.TypeOf(target) == providerType {
		return c.Clone(target)
	}
	return c.NewWith(providerType, fields{targetField: target})
}

func annotated(c *call, target, annotations value) value {
	provider := providerOf(c, target)
	for _, annotation := range c.Elements(annotations) {
		for _, field := range []string{asField, resultTagsField, paramTagsField} {
			c.Add(provider, field, c.List(annotation, field)...)
		}
	}
	return provider
}

func obscuring(c *call, target value) value {
	provider := providerOf(c, target)
	c.Set(provider, obscuresField, abs.True)
	return provider
}

// An injector works out the arguments of functions from the providers of a container.
type injector struct {
	c       *call
	offers  map[dependency][]offer
	running []value // the providers whose arguments are being made
}

// A dependency is what a parameter asks for: a group, or else a type and a name.
type dependency struct{ group, typ, name string }

type offer struct {
	provider value
	slot     ir.Slot
	boxed    bool // it is asked for as an interface
}

func dependencyOf(typ, tag string) dependency {
	if group, _, _ := strings.Cut(reflect.StructTag(tag).Get("group"), ","); group != "" {
		return dependency{group: group}
	}
	return dependency{typ: typ, name: reflect.StructTag(tag).Get("name")}
}

func newInjector(c *call, container value) *injector {
	in := &injector{c: c, offers: map[dependency][]offer{}}
	for _, provider := range c.List(container, providersField) {
		interfaces := c.List(provider, asField)
		for _, slot := range in.slots(provider, true) {
			key := dependencyOf(slot.Type, slot.Tag)
			if len(interfaces) == 0 || slot.Index > 0 {
				in.offers[key] = append(in.offers[key], offer{provider, slot, false})
				continue
			}
			for _, pointer := range interfaces {
				typ, _ := abs.DynamicType(pointer)
				key := dependencyOf(strings.TrimPrefix(typ, "*"), slot.Tag)
				in.offers[key] = append(in.offers[key], offer{provider, slot, typ != ""})
			}
		}
	}
	return in
}

// slots returns the results of a provider, or its parameters, with the tags of its annotations. A value is its own result.
func (in *injector) slots(provider value, results bool) []ir.Slot {
	target, ok := abs.Chief(in.c.Get(provider, targetField)).(*abs.Boxed)
	if !ok {
		return nil
	}
	slots, tags := ir.ParseSlots(target.Methods), in.c.List(provider, paramTagsField)
	if slots == nil {
		slots = []ir.Slot{{Result: true, Type: target.Type}}
	}
	if results {
		tags = in.c.List(provider, resultTagsField)
	}
	slots = slices.DeleteFunc(slots, func(s ir.Slot) bool { return s.Result != results })
	for i, slot := range slots {
		if slot.Field == "" && slot.Index < len(tags) {
			slots[i].Tag, _ = abs.TextOf(tags[slot.Index])
		}
	}
	return slots
}

// call runs the function of a provider, and returns its results.
func (in *injector) call(provider value) value {
	c, target := in.c, abs.Unbox(in.c.Get(provider, targetField))
	if !abs.IsFunc(target) && !abs.IsUnknown(target) {
		return target
	} else if !abs.IsFunc(target) {
		return c.Make.Setting(ir.Other)
	}
	var (
		args            []value
		params, results []byte
	)
	in.running = append(in.running, provider)
	for _, slot := range in.slots(provider, false) {
		if slot.Field == "" {
			args, params = append(args, in.resolve(slot)), append(params, byte(slot.Class))
			continue
		}
		object := c.NewLike("", args[slot.Index])
		slot.Class = ir.Other
		c.Set(object, slot.Field, in.resolve(slot))
		args[slot.Index] = c.Load(object)
	}
	in.running = in.running[:len(in.running)-1]
	for _, slot := range in.slots(provider, true) {
		if slot.Field == "" {
			results = append(results, byte(slot.Class))
		}
	}
	return c.Apply(target, string(params)+":"+string(results), args...)
}

// resolve returns the argument for a slot. Of several implementations of an interface, the settings
// choose one. Anything else is unknown unless just one provider is seen to give it.
func (in *injector) resolve(slot ir.Slot) value {
	key := dependencyOf(slot.Type, slot.Tag)
	switch offers := in.offers[key]; {
	case key.group != "" && offers != nil:
		return in.c.Make.Slice(in.takeAll(offers)...)
	case len(offers) == 1:
		return in.take(offers[0])
	case len(offers) > 1 && slot.Class == ir.Interface && !slices.ContainsFunc(offers, in.obscures):
		return in.c.Make.OneOf(in.takeAll(offers))
	}
	return in.c.Make.Setting(slot.Class)
}

func (in *injector) obscures(o offer) bool { return abs.IsSet(in.c.Get(o.provider, obscuresField)) }

func (in *injector) takeAll(offers []offer) []value {
	values := make([]value, len(offers))
	for i, o := range offers {
		values[i] = in.take(o)
	}
	return values
}

func (in *injector) take(o offer) value {
	c := in.c
	if slices.Contains(in.running, o.provider) || in.obscures(o) || strings.Contains(o.slot.Tag, ",flatten") {
		return c.Make.Setting(ir.Other)
	}
	built := c.List(o.provider, builtField)
	if built == nil {
		results := in.call(o.provider)
		if tuple, several := results.(abs.Tuple); several {
			built = tuple
		} else {
			built = []value{results}
		}
		c.Add(o.provider, builtField, built...)
	}
	if o.slot.Index >= len(built) {
		return c.Make.Setting(ir.Other) // the constructor never returns
	}
	v := built[o.slot.Index]
	if o.slot.Field != "" {
		v = c.Get(v, o.slot.Field)
	}
	if o.boxed && o.slot.Class != ir.Interface {
		return abs.Box(o.slot.Type, v)
	}
	return v
}
