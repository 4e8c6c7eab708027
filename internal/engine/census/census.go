// Package census finds the calls that can reach the network, by type and call
// graph alone and with no budget. The survey must give each a verdict or a gap:
// that is what makes its silence mean something.
package census

import (
	"regexp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A Catalog says which library functions reach the network.
type Catalog interface {
	Role(name string, in ir.Classes) ir.Role
	// Implements reports whether a type of one of the libraries has a method of
	// this name and signature that reaches the network.
	Implements(libraries []ir.Library, method string, in ir.Classes) bool
	// Recognises reports whether the signature of a dynamic call shows that it goes to the network.
	Recognises(in, out ir.Classes) bool
}

// A Census answers for the calls in a program.
type Census struct {
	program *ir.Program
	catalog Catalog

	// These are worked out when they are first needed.
	methods   map[string][]*ir.Func // that reach the network, by their last name
	values    map[signature]bool    // of the user's functions that do
	packages  map[string]bool       // the third parties that have such a function
	decisions map[*ir.Instr]bool

	allMethods map[string][]*ir.Func    // by their last name
	adaptable  map[signature]bool       // as values, for anyone's functions
	active     map[signature][]*ir.Func // those that may lead to the network
	local      map[*ir.Instr]bool
	makers     map[*ir.Instr][]*ir.Func
}

type signature struct{ in, out ir.Classes }

// New returns the census of a program.
func New(program *ir.Program, catalog Catalog) *Census {
	return &Census{program: program, catalog: catalog, decisions: map[*ir.Instr]bool{}, local: map[*ir.Instr]bool{}, makers: map[*ir.Instr][]*ir.Func{}}
}

// Counts reports whether an instruction of the user's is a call that can reach the
// network by itself, and not only through another function of the user's.
func (c *Census) Counts(in *ir.Instr) bool {
	if !in.IsCall() {
		return false
	}
	counts, ok := c.decisions[in]
	if !ok {
		counts = c.counts(in)
		c.decisions[in] = counts
	}
	return counts
}

func (c *Census) counts(in *ir.Instr) bool {
	role := c.catalog.Role(in.Name, in.In)
	if in.Op == ir.Invoke {
		role = role.Through(in.In, in.Out)
	}
	switch {
	case role != ir.Unlisted:
		return role.For(in.In, in.Out) == ir.TalksRole
	case in.Op == ir.Call:
		callee := c.program.Header(in.Name)
		return in.Flags&ir.Relays != 0 || callee != nil && c.IsClientCall(callee)
	case c.catalog.Recognises(in.In[1:], in.Out):
		return true
	case in.Op == ir.Apply:
		c.index()
		return ir.CanStall(in.In[1:], in.Out) && c.values[signature{in.In[1:], in.Out}]
	}
	return c.isImplemented(in)
}

// codecMethod matches the methods of the standard library's interfaces for encoding a value.
var codecMethod = regexp.MustCompile(`^(Marshal|Unmarshal)(JSON|Text|Binary)$`)

// IsClientCall reports whether fn is a third party's, and may use the network for its caller.
func (c *Census) IsClientCall(fn *ir.Func) bool {
	switch {
	case fn.Site.Own || !ir.CanStall(fn.Params, fn.Results) || fn.Method && fn.Traits&ir.Network == 0 && codecMethod.MatchString(ir.BaseName(fn.Name)):
		return false
	case fn.Traits&ir.Network != 0:
		return true
	}
	// It may hand the work to a list of handlers, or to a goroutine.
	c.index()
	return fn.Traits&(ir.Dispatches|ir.Waits) != 0 && (c.packages[fn.Site.Pkg] || fn.Method && c.packages[ir.ProjectOf(fn.Site.Pkg)])
}

// OnlyComputes reports whether fn is in a package of which no function uses the network.
func (c *Census) OnlyComputes(fn *ir.Func) bool {
	c.index()
	return !c.packages[fn.Site.Pkg]
}

// MayAwaitReply reports whether fn is a method of a third party's client or of its
// promise, which waits and then has something to tell.
func (c *Census) MayAwaitReply(fn *ir.Func) bool {
	c.index()
	return !fn.Site.Own && fn.Method && fn.Results != "" && fn.Traits&ir.Waits != 0 && c.packages[fn.Site.Pkg]
}

// isImplemented reports whether something in sight that reaches the network can be
// the target of a call through an interface.
func (c *Census) isImplemented(in *ir.Instr) bool {
	return c.catalog.Implements(c.program.Libraries(), ir.BaseName(in.Name), in.In) || c.Implementations(in) != nil
}

// IsUsersAlone reports whether only types of the user's, of those in sight, take a call
// through an interface to the network.
func (c *Census) IsUsersAlone(in *ir.Instr) bool {
	all := c.Implementations(in)
	return all != nil && !slices.ContainsFunc(all, func(fn *ir.Func) bool { return !fn.Site.Own }) &&
		!c.catalog.Implements(c.program.Libraries(), ir.BaseName(in.Name), in.In)
}

// Implementations returns the methods in sight that reach the network and can be the
// target of a call through an interface.
func (c *Census) Implementations(in *ir.Instr) []*ir.Func {
	c.index()
	return c.implementing(in, c.methods)
}

// Makers returns the user's methods that can be the target of a call through an interface, if
// the call returns an object and one of them sets something up.
func (c *Census) Makers(in *ir.Instr) []*ir.Func {
	makers, ok := c.makers[in]
	if out := in.Out.At(0); !ok && (out == ir.Interface || out == ir.Pointer || out == ir.Handler) {
		c.index()
		makers = c.implementing(in, c.allMethods)
		if len(makers) > caps.Makers || slices.ContainsFunc(makers, func(fn *ir.Func) bool { return !fn.Site.Own }) ||
			!slices.ContainsFunc(makers, func(fn *ir.Func) bool { return fn.Traits&ir.Wires != 0 }) {
			makers = nil
		}
		c.makers[in] = makers
	}
	return makers
}

func (c *Census) implementing(in *ir.Instr, byName map[string][]*ir.Func) (found []*ir.Func) {
	method := ir.BaseName(in.Name)
	for _, fn := range byName[method] {
		table := c.program.Type(strings.TrimSuffix(fn.Name, "."+method))
		if fn.Params[1:] == in.In[1:] && fn.Results == in.Out && table != nil && !slices.ContainsFunc(in.Methods, func(name string) bool {
			declared, embed := table.Resolve(name)
			return declared == nil && embed == nil
		}) {
			found = append(found, fn)
		}
	}
	return found
}

func (c *Census) index() {
	if c.methods != nil {
		return
	}
	c.methods, c.values, c.packages = map[string][]*ir.Func{}, map[signature]bool{}, map[string]bool{}
	c.allMethods, c.adaptable, c.active = map[string][]*ir.Func{}, map[signature]bool{}, map[signature][]*ir.Func{}
	seen := map[string]bool{}
	for fn := range c.program.Headers() {
		if seen[fn.Name] {
			continue
		}
		seen[fn.Name] = true
		name, params, isMethod := ir.BaseName(fn.Name), fn.Params, fn.Method && fn.Params != ""
		if isMethod {
			c.allMethods[name], params = append(c.allMethods[name], fn), params[1:]
		}
		if fn.Active() {
			c.active[signature{params, fn.Results}] = append(c.active[signature{params, fn.Results}], fn)
		}
		if fn.Traits&ir.Network == 0 {
			continue
		}
		c.packages[fn.Site.Pkg], c.packages[ir.ProjectOf(fn.Site.Pkg)], c.adaptable[signature{params, fn.Results}] = true, true, true
		if isMethod {
			c.methods[name] = append(c.methods[name], fn)
		}
		if fn.Site.Own {
			c.values[signature{params, fn.Results}] = true
		}
	}
}
