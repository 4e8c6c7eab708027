package summary

import (
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/lower"
	"github.com/resilint/resilint/internal/trace"
)

// A siteRemedy is what a library offers for the call at a site, which checkID identifies.
type siteRemedy struct {
	Site uint64
	trace.Remedy
}

// remedies reads a library's API for the ways to limit its calls, and remembers what it has read.
type remedies map[*types.Package]*offer

// An offer is what a package exports that can bring a limit in.
type offer struct {
	functions []*types.Func
	// hooks take an HTTP client.
	hooks []hook
	// any reports that something takes a context, a duration, a client, a dialer or a connection.
	any bool
}

// A hook is a field or a setter of its owner, or an option if that is nil.
type hook struct {
	owner *types.TypeName
	name  string
}

// of returns the remedy for a call of fn.
func (known remedies) of(fn *types.Func) trace.Remedy {
	if known[fn.Pkg()] == nil {
		known[fn.Pkg()] = offerOf(fn.Pkg())
	}
	o, owner := known[fn.Pkg()], ownerOf(fn)
	remedy := trace.Remedy{None: !o.any}
	if form := o.form(fn); form != nil {
		remedy.Form, remedy.FormTakes = qualified(form), limitIn(form)
	}
	// Of several, nothing tells which one makes the client of this call.
	hooks := slices.DeleteFunc(slices.Clone(o.hooks), func(h hook) bool { return owner == nil || h.owner != owner })
	if len(hooks) == 0 && len(o.hooks) == 1 && owner != nil {
		hooks = o.hooks
	}
	if len(hooks) > 0 {
		remedy.Hook = hooks[0].name
	}
	return remedy
}

// form returns the function that does what fn does, and takes a limit besides. One that takes a context is best.
func (o *offer) form(fn *types.Func) (best *types.Func) {
	if limitIn(fn) != "" {
		return nil
	}
	for _, other := range o.functions {
		suffix, extends := strings.CutPrefix(other.Name(), fn.Name())
		if extends && limitSuffix.MatchString(suffix) && ownerOf(other) == ownerOf(fn) && limitIn(other) != "" &&
			(best == nil || limitIn(other) == trace.TakesContext && limitIn(best) != trace.TakesContext) {
			best = other
		}
	}
	return best
}

// limitSuffix tells DialTimeout from DialTLSTimeout, as a form of Dial.
var limitSuffix = regexp.MustCompile(`^(With|Using|Custom)?(Context|Ctx|Timeout|Dialer|(HTTP|Http)?(Client)?)$`)

// limitIn returns how a parameter of fn can limit it, or "".
func limitIn(fn *types.Func) trace.Takes {
	if takesContext(fn) {
		return trace.TakesContext
	}
	for param := range fn.Signature().Params().Variables() {
		if takes := limitTypes[lower.TypeName(pointee(param.Type()))]; takes != "" {
			return takes
		}
	}
	return ""
}

var limitTypes = map[string]trace.Takes{"time:Duration": trace.TakesDuration, "net/http:Client": trace.TakesClient, "net:Dialer": trace.TakesDialer}

func offerOf(pkg *types.Package) *offer {
	o, seen := &offer{functions: functions(pkg)}, map[types.Type]bool{}
	for _, fn := range o.functions {
		params := fn.Signature().Params()
		o.any = o.any || bringsLimit(fn.Signature(), seen)
		if params.Len() == 1 && isHTTPClient(params.At(0).Type()) {
			o.hooks = append(o.hooks, hook{ownerOf(fn), qualified(fn)})
		}
	}
	for _, name := range pkg.Scope().Names() {
		obj := pkg.Scope().Lookup(name)
		if _, constant := obj.(*types.Const); constant || !obj.Exported() {
			continue
		}
		o.any = o.any || bringsLimit(obj.Type(), seen)
		owner, isType := obj.(*types.TypeName)
		if fields, ok := obj.Type().Underlying().(*types.Struct); ok && isType {
			for f := range fields.Fields() {
				if f.Exported() && isHTTPClient(f.Type()) {
					o.hooks = append(o.hooks, hook{owner, pkg.Name() + "." + name + "." + f.Name()})
				}
			}
		}
	}
	return o
}

// isHTTPClient reports whether t is *http.Client, or an interface with only its Do.
func isHTTPClient(t types.Type) bool {
	if doer, ok := t.Underlying().(*types.Interface); ok && doer.NumMethods() == 1 && doer.Method(0).Name() == "Do" {
		params := doer.Method(0).Signature().Params()
		return params.Len() == 1 && lower.TypeName(pointee(params.At(0).Type())) == "net/http:Request"
	}
	return lower.TypeName(pointee(t)) == "net/http:Client"
}

// bringsLimit reports whether a value of type t may carry a limit into a library, or hand out what takes one.
// A type that has been seen has had its say.
func bringsLimit(t types.Type, seen map[types.Type]bool) bool {
	if t = types.Unalias(pointee(t)); seen[t] {
		return false
	}
	seen[t] = true
	if name := lower.TypeName(t); limitTypes[name] != "" || isContext(t) || name == "net:Conn" || name == "net/http:Request" || name == "net/http:RoundTripper" {
		return true
	}
	if named, ok := t.(*types.Named); ok && (named.Obj().Pkg() == nil || isStandard(named.Obj().Pkg().Path())) {
		return false // a tls.Config leads to a connection, and limits nothing
	}
	var parts []types.Type
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for f := range t.Fields() {
			if f.Exported() && strings.Contains(f.Name(), "Timeout") {
				return true
			} else if f.Exported() || f.Embedded() {
				parts = append(parts, f.Type())
			}
		}
	case *types.Interface:
		for m := range t.Methods() {
			parts = append(parts, m.Type())
		}
	case *types.Signature:
		for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range tuple.Variables() {
				parts = append(parts, v.Type())
			}
		}
	case *types.Slice:
		parts = append(parts, t.Elem())
	}
	return slices.ContainsFunc(parts, func(part types.Type) bool { return bringsLimit(part, seen) })
}

// ownerOf returns the type of which fn is a method, or nil.
func ownerOf(fn *types.Func) *types.TypeName {
	if receiver := fn.Signature().Recv(); receiver != nil {
		if named, ok := types.Unalias(pointee(receiver.Type())).(*types.Named); ok {
			return named.Obj()
		}
	}
	return nil
}

// qualified returns the name of a function as its user writes it.
func qualified(fn *types.Func) string {
	if owner := ownerOf(fn); owner != nil {
		return fn.Pkg().Name() + "." + owner.Name() + "." + fn.Name()
	}
	return fn.Pkg().Name() + "." + fn.Name()
}
