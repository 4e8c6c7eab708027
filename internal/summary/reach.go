package summary

import (
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/catalog"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/engine/lower"
	"github.com/resilint/resilint/internal/trace"
)

// Reaches reports whether importing the package at path can lead to the
// network. importsReach says whether that holds for any of its own imports.
func Reaches(path string, std, importsReach bool) bool {
	if catalog.Lists(path) {
		return catalog.IsNetwork(path)
	}
	return !std && importsReach
}

// A Dependency is what a driver knows of a package that is not the user's before it reads it.
type Dependency struct {
	Path         string
	Std          bool
	ImportsReach bool // see Reaches
	Imports      []string
	Files        int
}

// NeedsBodies reports whether the analyzer may have work to do on the package. A
// driver may skip the others, and their function bodies.
func (d Dependency) NeedsBodies() bool {
	return !d.Std && !catalog.Lists(d.Path) && (d.ImportsReach || d.isSmallUserOf("time") || d.isSmallUserOf("context") || d.isRunner()) ||
		catalog.IsVersioned(d.Path) || catalog.IsToolbox(d.Path)
}

func (d Dependency) isSmallUserOf(path string) bool {
	return d.Files <= caps.PacerFiles && slices.Contains(d.Imports, path)
}

// isRunner reports whether the package looks like one that starts a program's servers, and stops them on a signal.
func (d Dependency) isRunner() bool { return d.isSmallUserOf("os/signal") }

// TableSource is the size past which the initializer of a package variable has no summary,
// in a package that is not the user's.
const TableSource = caps.TableSource

// leadsOn reports whether the network that a package imports is any matter of its importers.
// It is not if all that the package wants is status codes, headers or addresses.
func (p *analysed) leadsOn() bool {
	unused := map[*types.Package]bool{}
	for _, imported := range p.pass.Pkg.Imports() {
		if p.imports.networked[imported.Path()] {
			return true
		} else if catalog.IsNetwork(imported.Path()) && importsOutsideTests(p.pass, imported) {
			unused[imported] = true
		}
	}
	for id, obj := range p.pass.TypesInfo.Uses {
		if _, listed := unused[obj.Pkg()]; listed && !trace.InTestFile(p.pass.Fset, id.Pos()) {
			if unused[obj.Pkg()] = false; !p.isData(obj) {
				return true
			}
		}
	}
	// What is imported for its side effects is a driver.
	return slices.Contains(slices.Collect(maps.Values(unused)), true)
}

func (p *analysed) isData(obj types.Object) bool {
	switch obj := obj.(type) {
	case *types.Const:
		return true
	case *types.Func:
		role := p.catalog.Role(lower.FuncName(obj.Origin()), "")
		return role >= ir.Inert && role <= ir.Plain && isPlainData(obj.Signature().Params()) && isPlainData(obj.Signature().Results())
	}
	return isPlainData(obj.Type())
}

func isPlainData(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return true
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(u.Variables()), func(v *types.Var) bool { return !isPlainData(v.Type()) })
	case *types.Slice:
		_, basic := u.Elem().(*types.Basic)
		return basic
	case *types.Map:
		_, named := u.Elem().(*types.Named)
		return !named && isPlainData(u.Elem())
	}
	return t == types.Universe.Lookup("error").Type()
}

// worthSummarising reports whether a third party's package uses the network, or paces,
// calls or starts code that does, or makes its contexts.
func (p *analysed) worthSummarising() bool {
	d := Dependency{Files: len(p.pass.Files)}
	for _, imported := range p.pass.Pkg.Imports() {
		d.Imports = append(d.Imports, imported.Path())
	}
	return p.imports.reach && p.usesNetwork() || d.isSmallUserOf("time") && p.paces() || d.isSmallUserOf("context") && p.exports(passesContextOn) ||
		d.isRunner() || catalog.IsToolbox(p.pass.Pkg.Path())
}

// exports reports whether a package exports a function or a method whose signature passes a test.
func (p *analysed) exports(test func(*types.Signature) bool) bool {
	for _, obj := range p.pass.TypesInfo.Defs {
		if fn, ok := obj.(*types.Func); ok && fn.Exported() && test(fn.Signature()) {
			return true
		}
	}
	return false
}

// passesContextOn reports whether a function returns a context, or may give one to a client.
// Only its source can tell whether the deadline is kept.
func passesContextOn(sig *types.Signature) bool {
	return sig.Results().Len() > 0 && lower.TypeName(sig.Results().At(0).Type()) == "context:Context" || lower.IsRelay(sig)
}

// paces reports whether a package looks like a retry helper, a backoff or a clock:
// it waits, draws random numbers for a duration that it returns, or builds on one that does.
func (p *analysed) paces() bool {
	if len(p.imports.packages) > 0 && !p.imports.reach {
		return true
	}
	random := false
	for _, obj := range p.pass.TypesInfo.Uses {
		fn, ok := obj.(*types.Func)
		if !ok || fn.Pkg() == nil {
			continue
		}
		if slices.Contains([]string{"time.Sleep", "time.After", "time.NewTimer"}, fn.FullName()) {
			return true
		}
		random = random || strings.HasPrefix(fn.Pkg().Path(), "math/rand")
	}
	if !random {
		return false
	}
	for _, obj := range p.pass.TypesInfo.Defs {
		if fn, ok := obj.(*types.Func); ok && fn.Signature().Results().Len() > 0 && fn.Signature().Results().At(0).Type().String() == "time.Duration" {
			return true
		}
	}
	return false
}

// networkType matches the library types that carry network operations.
var networkType = regexp.MustCompile(`(Client|Transport|RoundTripper|Conn|Handler|HandlerFunc|Server|Dialer|DB|Tx|Source|Option)$`)

// usesNetwork reports whether a package uses the network that it imports. Many
// want only net.IP or http.Header, and are not worth summarising.
func (p *analysed) usesNetwork() bool {
	listed := map[*types.Package]bool{}
	for _, imported := range p.pass.Pkg.Imports() {
		listed[imported] = catalog.IsNetwork(imported.Path())
	}
	for _, obj := range p.pass.TypesInfo.Uses {
		if obj.Pkg() == nil || obj.Pkg() == p.pass.Pkg {
			continue
		}
		if _, constant := obj.(*types.Const); !constant && p.imports.networked[obj.Pkg().Path()] {
			return true
		}
		if !listed[obj.Pkg()] {
			continue
		}
		if fn, ok := obj.(*types.Func); ok && p.catalog.Role(lower.FuncName(fn.Origin()), "") >= ir.Builds || networkType.MatchString(obj.Name()) {
			return true
		}
	}
	return false
}
