package summary

import (
	"go/types"
	"regexp"

	"github.com/resilint/resilint/internal/catalog"
	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/lower"
)

// Reaches reports whether importing the package at path can lead to the
// network. importsReach says whether that holds for any of its own imports.
func Reaches(path string, std, importsReach bool) bool {
	if catalog.Lists(path) {
		return catalog.IsNetwork(path)
	}
	return !std && importsReach
}

// NeedsBodies reports whether the analyzer has work to do on a package that is
// not the user's own. A driver may skip the others, and their function bodies.
func NeedsBodies(path string, std, importsReach bool) bool {
	return summarised(path, std, importsReach) || catalog.IsVersioned(path)
}

// summarised reports whether a package that is not the user's is summarised from its source.
func summarised(path string, std, importsReach bool) bool {
	return !std && importsReach && !catalog.Lists(path)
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
