// Package catalog says what libraries do. Each file has the rows for one
// library: for each function that matters, its role and a model that stands in
// for its source. Other libraries are described in YAML; see package model.
package catalog

import (
	"go/token"
	"slices"
	"strings"
	"sync"

	"github.com/resilint/resilint/internal/catalog/model"
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

// Short names for what every row uses.
type (
	call  = effects.Call
	value = abs.Value
)

// A library is the catalog's entry for one or more packages.
type library struct {
	// paths are import paths. One that ends in "/..." takes in those below it,
	// unless they are listed in except.
	paths, except []string
	// network says that code which imports it can reach the network.
	network bool
	// versioned says that its models ask which version the user has.
	versioned bool
	// plain says that it has no types that matter. Its rows still apply.
	plain bool

	// funcs has the rows for functions and methods, by "Func" or "Type.Method".
	// A key may list several names, separated by spaces. "*.Method", "Type.*" and
	// "*" apply, in that order, to what has no row of its own.
	funcs          rows
	byName         func() rows // funcs, with one name a key
	talkingMethods func() map[string]bool
	// rest, if set, comes before "*". It gives a row, if it has one, from the
	// name and the classes of the arguments.
	rest func(name string, in ir.Classes) (row, bool)

	globals map[string]effects.Model
	classes map[string]ir.Class // by type name, such as "*Request"
	// exercises use a value of the named type that an entry returns.
	exercises map[string]effects.Model
}

type rows map[string]row

// with returns the rows of all the tables, one name a key. Later tables win.
func with(tables ...rows) rows {
	all := rows{}
	for _, table := range tables {
		for names, r := range table {
			for name := range strings.FieldsSeq(names) {
				all[name] = r
			}
		}
	}
	return all
}

type row struct {
	role  ir.Role
	model effects.Model
}

// The rows, by role. See ir.Role.
var (
	inert = row{role: ir.Inert}
	pure  = row{role: ir.Computes}
	plain = row{role: ir.Plain}
)

func computes(m effects.Model) row { return row{ir.Computes, m} }
func does(m effects.Model) row     { return row{ir.Plain, m} }
func streams(m effects.Model) row  { return row{ir.Streams, m} }
func builds(m effects.Model) row   { return row{ir.Builds, m} }
func acts(m effects.Model) row     { return row{ir.Acts, m} }
func launches(m effects.Model) row { return row{ir.Launches, m} }
func talks(m effects.Model) row    { return row{ir.TalksRole, m} }

type index struct {
	exact, prefix map[string]*library
}

var indexed = sync.OnceValue(func() index {
	ix := index{map[string]*library{}, map[string]*library{}}
	for _, lib := range libraries() {
		lib.byName = sync.OnceValue(func() rows { return with(lib.funcs) })
		lib.talkingMethods = sync.OnceValue(lib.findTalkingMethods)
		for _, path := range lib.paths {
			if root, ok := strings.CutSuffix(path, "/..."); ok {
				ix.prefix[root] = &lib
			} else {
				ix.exact[path] = &lib
			}
		}
		for _, path := range lib.except {
			ix.exact[path] = nil
		}
	}
	return ix
})

func find(path string) *library {
	ix := indexed()
	if lib, ok := ix.exact[path]; ok {
		return lib
	} else if m := builtinFor(path); m != nil {
		return entryOf(m)
	}
	for {
		if lib := ix.prefix[path]; lib != nil {
			return lib
		}
		slash := strings.LastIndexByte(path, '/')
		if slash < 0 {
			return nil
		}
		path = path[:slash]
	}
}

// Lists reports whether the catalog stands in for the source of a package.
func Lists(path string) bool { return find(path) != nil }

// Yields reports whether a listed package gives way to source that the user edits.
// A path that only a wildcard takes in need not be the library's at all. If the
// source merely replaces a dependency, as a fork does, models are kept.
func Yields(path string, replacement bool) bool {
	lib := find(path)
	return lib != nil && indexed().exact[path] == nil && indexed().prefix[path] == nil && (lib.plain || !replacement)
}

// IsToolbox reports whether a package is a collection of general helpers. Contexts, clients and functions pass
// through those, so they are read, however large they are and though they use no network.
func IsToolbox(path string) bool {
	return path == "github.com/samber/lo" || path == "github.com/samber/lo/parallel" || path == "google.golang.org/api/iterator"
}

// IsNetwork reports whether importing a listed package can lead to the network.
func IsNetwork(path string) bool {
	lib := find(path)
	return lib != nil && lib.network
}

// IsVersioned reports whether the version of a listed package matters.
func IsVersioned(path string) bool {
	lib := find(path)
	return lib != nil && lib.versioned && (slices.Contains(lib.paths, path) || slices.Contains(lib.paths, path+"/...")) ||
		hasVersionedModel(path)
}

// A Catalog looks up rows for one package's analysis. It is not safe for
// concurrent use.
type Catalog struct {
	in        Input
	found     map[rowKey]row
	listed    map[string]*library
	described map[string][]*description
	conducts  map[string]effects.Conduct
}

// Input is what a catalog depends on.
type Input struct {
	Path string // of the package that is analysed
	// Summarised reports whether a package's source was read. The built-in entries say nothing about it then.
	Summarised func(path string) bool
	// Version returns that of a package's module, or "".
	Version func(path string) string
	// Models are the user's. They win over the source and over the built-in entries.
	Models []*model.Model
	Shapes []model.Shape
}

type rowKey struct {
	name string
	in   ir.Classes
}

// New returns the catalog for one package.
func New(in Input) *Catalog {
	return &Catalog{
		in: in, found: map[rowKey]row{}, listed: map[string]*library{}, described: map[string][]*description{},
		conducts: map[string]effects.Conduct{},
	}
}

func (c *Catalog) find(path string) *library {
	lib, ok := c.listed[path]
	if ok {
		return lib
	}
	if described := c.descriptions(path); isWhole(described) {
		lib = entryOf(described[len(described)-1].Model)
	} else if !c.in.Summarised(path) {
		lib = find(path)
	}
	c.listed[path] = lib
	return lib
}

// Covers reports whether the catalog models the objects of a package.
func (c *Catalog) Covers(path string) bool {
	lib := c.find(path)
	return lib != nil && !lib.plain
}

// Model returns the model of a function, if it has one, and its role.
func (c *Catalog) Model(name string, in ir.Classes) (effects.Model, ir.Role) {
	r, ok := c.found[rowKey{name, in}]
	if !ok {
		r = c.lookup(name, in)
		c.found[rowKey{name, in}] = r
	}
	return r.model, r.role
}

// Role returns the role of a function.
func (c *Catalog) Role(name string, in ir.Classes) ir.Role {
	_, role := c.Model(name, in)
	return role
}

func (c *Catalog) split(name string) (*library, string) {
	path, local, _ := strings.Cut(name, ":")
	return c.find(path), local
}

func (c *Catalog) lookup(name string, in ir.Classes) row {
	if r, ok := c.describedRow(name); ok {
		return r
	}
	lib, local := c.split(name)
	if lib == nil {
		return c.strayRow(name)
	}
	// Only a listed package itself, if the user names it, calls what it does not export.
	if !token.IsExported(ir.BaseName(name)) || strings.Contains(local, "$") {
		return lib.byName()[local]
	}
	candidates := []string{local}
	if owner, method, ok := strings.Cut(local, "."); ok {
		candidates = append(candidates, "*."+method, owner+".*")
	}
	for _, candidate := range candidates {
		if r, ok := lib.byName()[candidate]; ok {
			return r
		}
	}
	if lib.rest != nil {
		if r, ok := lib.rest(local, in); ok {
			return r
		}
	}
	if r := lib.byName()["*"]; r.role != ir.MayTalk || !staysLocal.MatchString(ir.BaseName(name)) {
		return r
	}
	return plain
}

// Class returns the class of a library's type, if it has a special one.
func (c *Catalog) Class(typeName string) (ir.Class, bool) {
	bare := strings.TrimLeft(typeName, "*[]")
	for _, d := range c.descriptions(ir.PackageOf(bare)) {
		if d.isContext(typeName) {
			return ir.Request, true
		}
	}
	lib, local := c.split(bare)
	if lib == nil {
		return 0, false
	}
	class, ok := lib.classes[typeName[:len(typeName)-len(bare)]+local]
	return class, ok
}

// Global returns what makes the value of a library's variable, or nil.
func (c *Catalog) Global(name string) effects.Model {
	if lib, local := c.split(name); lib != nil {
		return lib.globals[local]
	}
	return nil
}

// Exercise returns what uses a value that an entry hands to its caller, or nil.
func (c *Catalog) Exercise(typeName string, class ir.Class) effects.Model {
	if lib, local := c.split(typeName); lib != nil && lib.exercises[local] != nil {
		return lib.exercises[local]
	}
	if class == ir.Handler {
		return exerciseHandler
	}
	return nil
}
