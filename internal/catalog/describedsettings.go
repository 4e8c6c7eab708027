package catalog

import (
	"maps"
	"slices"
	"time"

	"github.com/resilint/resilint/internal/catalog/model"
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// Settings flow from options and configurations to the clients that are made of them,
// and on to whatever those hand out. A setting that is Zero has its default. One that the
// user has set to zero is negative.

// choices are the settings that one call has.
type choices struct {
	parent value // the settings of the client that it belongs to, or nil
	over   fields
	unseen value // if not nil, something that may hold further settings
}

func (ch *choices) put(field string, v value) {
	if ch.over == nil {
		ch.over = fields{}
	}
	ch.over[field] = v
}

// object returns new settings. They count as made where their parent was.
func (ch *choices) object(c *call, typ string) (settings value) {
	switch {
	case ch.unseen != nil:
		settings = c.NewLike(typ, c.Computed(ir.Struct, ch.unseen))
		if abs.MarksOf(ch.unseen)&abs.Callers != 0 {
			c.Store(settings, c.Make.Callers(ir.Struct))
		}
	case ch.parent != nil:
		settings = c.Clone(ch.parent)
	default:
		settings = c.New(typ)
	}
	for _, field := range slices.Sorted(maps.Keys(ch.over)) {
		c.Set(settings, field, ch.over[field])
	}
	return settings
}

// view is like object, for settings that are only read.
func (ch *choices) view(c *call) value {
	if ch.parent != nil && ch.over == nil && ch.unseen == nil {
		return ch.parent
	}
	return ch.object(c, "")
}

// fieldOf returns where settings keep one. Findings name that of the timeout.
func fieldOf(s model.Source) string {
	if s.Key == model.Timeout && len(s.Fields) > 0 {
		return s.Fields[0].Members[len(s.Fields[0].Members)-1]
	}
	return string(s.Key)
}

// source returns a setting of the model's, which is empty if there is none.
func (d *description) source(key model.Key) (s model.Source, ok bool) {
	if i := slices.IndexFunc(d.sources, func(s model.Source) bool { return s.Key == key }); i >= 0 {
		return d.sources[i], true
	}
	return s, false
}

func isFixed(s model.Source) bool {
	return s.Fields == nil && s.Parameters == nil && s.Options == nil && s.Setters == nil
}

// setting returns the value of a setting, or its default, or Zero.
func (d *description) setting(c *call, settings value, key model.Key) value {
	s, _ := d.source(key)
	if isFixed(s) {
		return defaultOf(s)
	}
	v := c.Get(settings, fieldOf(s))
	if s.Type == model.Duration {
		v = abs.Classed(v, ir.Duration)
	}
	return abs.Or(v, defaultOf(s))
}

func defaultOf(s model.Source) value {
	switch {
	case s.Default == 0 || s.Type == model.Anything:
		return abs.Zero
	case s.Type == model.Duration:
		return abs.Duration(time.Duration(s.Default))
	}
	return abs.Int(int(s.Default))
}

// explicit returns a value that the user has given, such that zero does not read as the default.
func explicit(c *call, s model.Source, v value) value {
	if s.Type == model.Anything {
		return v
	}
	if _, pointer := abs.Chief(v).(*abs.Cell); pointer {
		v = c.Load(v)
	}
	switch {
	case abs.IsSet(v):
		return v
	case s.Type == model.Duration:
		return abs.Duration(-1)
	}
	return abs.Int(-1)
}

// choose gathers the settings of a call from its arguments. Later ones win.
func (f function) choose(c *call) *choices { return f.chooseOver(c, new(choices)) }

func (f function) chooseOver(c *call, ch *choices) *choices {
	for i, arg := range c.Args {
		p, listed := f.param(c, i)
		if !listed {
			f.takeFrom(c, ch, arg, p, f.Method && i == 0)
			continue
		}
		for _, element := range c.Elements(arg) {
			f.takeOption(c, ch, element, p)
		}
	}
	for _, s := range f.sources {
		if v := f.given(c, s); v != nil {
			ch.put(fieldOf(s), explicit(c, s, v))
		}
	}
	if ch.unseen != nil && ch.parent != nil {
		over := ch.over
		ch.over = nil
		f.inherit(c, ch, ch.parent)
		for field, v := range over {
			ch.put(field, v)
		}
	}
	return ch
}

// param describes argument i, and reports whether it is a list of such.
func (f function) param(c *call, i int) (p model.Value, listed bool) {
	if len(f.Params) == len(c.Args) || i == 0 && f.Method {
		return f.Params[i], f.Variadic && i == len(c.Args)-1
	}
	// Without a shape, the values have to say what they are.
	return model.Value{Type: abs.TypeOf(c.Arg(i))}, c.In.At(i) == ir.Slice && i == len(c.Args)-1
}

func settingsOf(c *call, v value) (settings value, seen bool) {
	switch abs.Concrete(v).(type) {
	case *abs.Cell, *abs.Record, *abs.Unknown:
		settings = c.Get(v, settingsField)
		_, seen = abs.Chief(settings).(*abs.Cell)
		return settings, seen
	}
	return abs.Zero, false
}

// takeFrom takes the settings of a receiver or an argument.
func (f function) takeFrom(c *call, ch *choices, v value, p model.Value, receiver bool) {
	if receiver && f.carries(f.Result) && f.takeFromPool(c, ch, v, p.Type) {
		return
	}
	settings, seen := abs.Zero, false
	if f.carries(p) && p.Form != model.Func || f.Whole && p.Form == model.Interface && !abs.IsUnknown(v) {
		settings, seen = settingsOf(c, v)
	}
	switch {
	case seen && ch.parent == nil && !f.isConfiguration(p.Type):
		ch.parent = settings
	case seen:
		f.inherit(c, ch, settings)
	case abs.IsUnknown(settings) && receiver:
		ch.parent = settings
		return
	case abs.IsUnknown(settings) && (!f.Method && p.Form != model.Struct && !f.isConfiguration(p.Type) || f.takesOptions(p.Type)):
		ch.unseen = settings
	}
	f.readFields(c, ch, v, p.Type, settings, seen)
}

// dialErrorField is set in a client that a pool could not make. Each of its calls returns that error.
const dialErrorField = "<dial's error>"

// takeFromPool has a pool make a client, and takes the settings of that. It reports whether typ is a pool.
func (f function) takeFromPool(c *call, ch *choices, pool value, typ string) bool {
	if f.Client == nil || model.Fit(f.Client.Pools, typ) == 0 {
		return false
	}
	ch.unseen = c.Make.Unknown(ir.Struct)
	for _, name := range f.Client.Pools {
		if dial := c.Get(pool, name.Members...); abs.IsFunc(dial) {
			// A function that takes no context ignores the argument.
			made := c.Apply(dial, "c:Ie", contextOf(c))
			if settings, seen := settingsOf(c, abs.Result(made, 0)); seen {
				ch.parent, ch.unseen = settings, nil
			}
			if err := abs.Result(made, 1); abs.MarksOf(err)&abs.Failure != 0 {
				ch.put(dialErrorField, err)
			}
		} else if abs.IsUnknown(dial) {
			ch.unseen = dial
		}
	}
	return true
}

// takesOptions reports whether methods of a type give it settings.
func (d *description) takesOptions(typ string) bool {
	return slices.ContainsFunc(d.sources, func(s model.Source) bool {
		return slices.ContainsFunc(slices.Concat(s.Options, s.Setters), func(n model.Name) bool { return n.IsMethodOf(typ) })
	})
}

// isConfiguration reports whether a type has settings in its fields, and makes no calls.
func (d *description) isConfiguration(typ string) bool {
	return d.hasSettings(typ) &&
		!slices.ContainsFunc(d.withPrefix(typ+"."), func(method model.Shape) bool {
			role, _ := d.RoleOf(method.Name)
			return role == model.Calls
		})
}

// takeOption takes the settings of one of a list of arguments.
func (f function) takeOption(c *call, ch *choices, v value, p model.Value) {
	settings, seen := settingsOf(c, v)
	switch {
	case seen:
		f.inherit(c, ch, settings)
	case !f.carries(p) || f.isConfiguration(p.Type) || p.Form == model.Struct || p.Form == model.Pointer || f.takesHandlers():
	case abs.IsUnknown(settings):
		ch.unseen = settings
	case abs.IsFunc(v) && !f.Has(ir.PackageOf(abs.FuncName(v))), c.IsUsers(v):
		ch.unseen = c.Make.Unknown(ir.Struct)
	}
	f.readFields(c, ch, v, p.Type, settings, seen)
}

// inherit takes on what is set in other settings.
func (d *description) inherit(c *call, ch *choices, settings value) {
	known := c.Seen(settings)
	if !known && len(d.sources) > 0 {
		ch.unseen = c.Load(settings)
	}
	for _, s := range d.sources {
		if v := c.Get(settings, fieldOf(s)); abs.IsSet(v) && (known || !abs.IsUnknown(v)) {
			ch.put(fieldOf(s), v)
		}
	}
}

// readFields takes the settings in the fields of v. If the library made v, it has filled
// them in from settings.
func (d *description) readFields(c *call, ch *choices, v value, typ string, settings value, filled bool) {
	for _, s := range d.sources {
		for _, name := range s.Fields {
			if !name.Matches(typ) {
				continue
			}
			switch field := c.Get(v, name.Members...); {
			case v == abs.Zero, filled && abs.Same(field, d.setting(c, settings, s.Key)):
			case !abs.IsSet(field) && !s.ZeroIsNone:
				if filled {
					ch.put(fieldOf(s), abs.Zero)
				}
			case !filled && abs.IsUnknown(field) && !isSeen(c, v):
				ch.unseen = field
			default:
				ch.put(fieldOf(s), explicit(c, s, field))
			}
		}
	}
}

// isSeen is like Call.Seen, but also for a struct that is passed by value.
func isSeen(c *call, v value) bool {
	if record, ok := abs.Concrete(v).(*abs.Record); ok {
		return !abs.IsUnknown(record.Base)
	}
	return v == abs.Zero || c.Seen(v)
}

// given returns the value that the function itself takes for a setting, or nil.
func (f function) given(c *call, s model.Source) value {
	for _, name := range s.Parameters {
		if i := slices.IndexFunc(f.Params, func(p model.Value) bool { return p.Name == name.Members[0] }); i >= 0 && name.Matches(f.Name) {
			return c.Arg(i)
		}
	}
	if model.Fit(s.Options, f.Name) == 0 && model.Fit(s.Setters, f.Name) == 0 {
		return nil
	}
	for i, p := range f.Params {
		if (i > 0 || !f.Method) && (s.Type == model.Anything || s.Type == p.Unit) {
			return c.Arg(i)
		}
	}
	// An option without a value is a switch, or takes a limit away.
	if s.Type != model.Anything {
		return abs.Zero
	}
	return abs.True
}

// set is a method that changes the settings of its receiver.
func (f function) set(c *call) {
	settings, _ := settingsOf(c, c.Arg(0))
	if settings == abs.Zero {
		settings = c.New(f.Params[0].Type)
		c.Set(c.Arg(0), settingsField, settings)
	}
	for _, s := range f.sources {
		if v := f.given(c, s); v != nil {
			c.Set(settings, fieldOf(s), explicit(c, s, v))
			f.fillSource(c, c.Arg(0), f.Params[0].Type, settings, s)
		}
	}
}

// fill shows the settings in the fields of an object that the library has made.
func (d *description) fill(c *call, object value, typ string, settings value) {
	for _, s := range d.sources {
		d.fillSource(c, object, typ, settings, s)
	}
}

func (d *description) fillSource(c *call, object value, typ string, settings value, s model.Source) {
	for _, name := range s.Fields {
		if !name.Matches(typ) {
			continue
		}
		v := d.setting(c, settings, s.Key)
		if s.Key == model.HTTPClient && v == abs.Zero && !d.isConfiguration(typ) {
			// Users set fields of the default client.
			v = c.NewWith(clientType, fields{"Timeout": abs.Duration(time.Duration(s.Default))})
		}
		setPath(c, object, name.Members, v)
	}
}

func setPath(c *call, object value, path []string, v value) {
	if len(path) > 1 {
		inner := c.NewLike("", c.Get(object, path[0]))
		setPath(c, inner, path[1:], v)
		v = c.Load(inner)
	}
	c.Set(object, path[0], v)
}
