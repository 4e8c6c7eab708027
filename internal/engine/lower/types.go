package lower

import (
	"go/types"
	"reflect"
	"regexp"
	"slices"

	"github.com/resilint/resilint/internal/engine/ir"
)

// namedTypes returns the concrete types that the package declares.
func (l *lowerer) namedTypes() []*types.Named {
	var named []*types.Named
	for _, spec := range l.syntax.typeSpecs {
		if obj := l.Info.Defs[spec.Name]; obj != nil {
			if t, ok := obj.Type().(*types.Named); ok && t.Obj() == obj && !types.IsInterface(t) {
				named = append(named, t)
			}
		}
	}
	return named
}

func (l *lowerer) methodTable(t *types.Named, withTests bool) *ir.Type {
	table := &ir.Type{Name: TypeName(t)}
	for m := range t.Methods() {
		if withTests || !l.inTest(m.Pos()) {
			_, pointer := types.Unalias(m.Signature().Recv().Type()).(*types.Pointer)
			table.Methods = append(table.Methods, ir.Method{Name: m.Name(), Pointer: pointer})
		}
	}
	s, ok := t.Underlying().(*types.Struct)
	if !ok {
		return table
	}
	if !l.Own && slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return f.Embedded() && types.IsInterface(f.Type()) }) {
		overlooked := l.Catalog.Overlooks(func(name string) bool {
			method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
			return method != nil
		})
		table.Methods = slices.DeleteFunc(table.Methods, func(m ir.Method) bool { return slices.Contains(overlooked, m.Name) })
	}
	embedAt := map[int]int{}
	for i := range s.NumFields() {
		if f := s.Field(i); f.Embedded() {
			embedAt[i] = len(table.Embeds)
			table.Embeds = append(table.Embeds, ir.Embed{
				Field: f.Name(), Key: l.fieldKey(table.Name, f), Type: TypeName(f.Type()), Interface: types.IsInterface(f.Type()),
			})
		}
	}
	if len(table.Embeds) > 1 {
		for m := range types.NewMethodSet(types.NewPointer(t)).Methods() {
			if path := m.Index(); len(path) > 1 {
				embed := &table.Embeds[embedAt[path[0]]]
				embed.Methods = append(embed.Methods, m.Obj().Name())
			}
		}
	}
	return table
}

// definesDeadline reports whether t has the method by which a context gives its deadline.
func definesDeadline(t types.Type) bool {
	if named, ok := types.Unalias(t).(*types.Named); ok {
		for m := range named.Methods() {
			if m.Name() == "Deadline" {
				return true
			}
		}
	}
	return false
}

// holdsServer reports whether a struct has a library's server, not a pointer to one, as a field.
func (l *lowerer) holdsServer(t types.Type) bool {
	if s, ok := t.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			if l.isLibrarysStruct(field.Type()) {
				if serve, _, _ := types.LookupFieldOrMethod(field.Type(), true, nil, "ListenAndServe"); serve != nil {
					return true
				}
			}
		}
	}
	return false
}

// wireKey matches the names under which APIs take an idempotency key in a body.
var wireKey = regexp.MustCompile(`(?i)idempoten|dedup|request[_-]?id|client[_-]?token`)

// hasWireKey reports whether t is a struct that encodes to an object with an
// idempotency key. The name on the wire belongs to the protocol, not the user.
func hasWireKey(t types.Type) bool {
	s, ok := pointee(t).Underlying().(*types.Struct)
	for i := 0; ok && i < s.NumFields(); i++ {
		if tag := s.Tag(i); tag != "" && wireKey.MatchString(reflect.StructTag(tag).Get("json")) {
			return true
		}
	}
	return false
}

// someMethods returns enough of an interface's methods to tell which types implement it.
func someMethods(t types.Type) (names []string) {
	const enough = 6
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for i := range min(iface.NumMethods(), enough) {
			names = append(names, iface.Method(i).Name())
		}
	}
	return names
}

func methodNames(t types.Type) []string {
	var names []string
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for m := range iface.Methods() {
			names = append(names, m.Name())
		}
	}
	return names
}
