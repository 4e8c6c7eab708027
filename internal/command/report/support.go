package report

import (
	"maps"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/command/load"
	"github.com/resilint/resilint/internal/trace"
)

// A unit is a package's place among the others, without its tests.
type unit struct {
	path, id string
	imports  []string // their ids
	named    bool
	main     bool
	testing  bool // it imports a package that is made for tests, such as testing or ginkgo
	tests    bool // test code gets findings
}

func newUnit(prog program, u load.Unit) unit {
	pass := u.Pass
	path := pass.Pkg.Path()
	n := unit{path: path, id: prog.Namespace(path) + path, named: u.Named}
	for _, file := range pass.Files {
		if trace.InTestFile(pass.Fset, file.Package) {
			continue
		}
		n.main = pass.Pkg.Name() == "main"
		for _, spec := range file.Imports {
			if name := pass.TypesInfo.PkgNameOf(spec); name != nil && (u.Named || u.Main) {
				imported := name.Imported().Path()
				n.imports = append(n.imports, prog.Namespace(imported)+imported)
				n.testing = n.testing || isForTests(imported) || slices.Contains(prog.LibraryImports(imported), "testing")
			}
		}
	}
	return n
}

func isForTests(path string) bool {
	return path == "testing" || strings.HasPrefix(path, "testing/") || path == "net/http/httptest"
}

// testSupport returns the ids of the packages that only tests import, and that import
// a test package, directly or not.
func testSupport(parts []*part) map[string]bool {
	support := map[string]bool{}
	// With no program in sight, a package that nothing imports may be the product.
	hasMain := slices.ContainsFunc(parts, func(p *part) bool { return p.unit.named && p.unit.main })
	isInternal := func(p *part) bool { return strings.Contains(p.unit.path+"/", "/internal/") }
	hasPublic := slices.ContainsFunc(parts, func(p *part) bool { return p.unit.named && !isInternal(p) })
	for _, p := range parts {
		if p.unit.named && !p.unit.main && (hasMain || hasPublic && isInternal(p)) {
			support[p.unit.id] = true
		}
	}
	reaches := map[string]bool{}
	for _, p := range parts { // imports come first
		reaches[p.unit.id] = reaches[p.unit.id] || p.unit.testing || slices.ContainsFunc(p.unit.imports, func(id string) bool { return reaches[id] })
	}
	for before := -1; before != len(support); {
		before = len(support)
		// That production code somewhere below imports testing says too little by itself.
		shown := map[string]bool{}
		for _, p := range parts {
			u := p.unit
			shown[u.id] = shown[u.id] || support[u.id] && (u.testing || slices.ContainsFunc(u.imports, func(id string) bool { return shown[id] }))
		}
		for _, p := range slices.Backward(parts) {
			for _, id := range p.unit.imports {
				shown[id] = shown[id] || shown[p.unit.id] && support[id] && reaches[id]
			}
		}
		for _, p := range parts {
			for _, id := range p.unit.imports {
				shown[id] = shown[id] && support[p.unit.id]
			}
		}
		maps.DeleteFunc(support, func(id string, _ bool) bool { return !shown[id] })
	}
	return support
}

// withoutTestSupport treats test support as test code. Unless that gets findings, it
// leaves out such parts, and returns the paths of those that had any.
func withoutTestSupport(parts []*part) (kept []*part, silenced []string) {
	support := testSupport(parts)
	for _, p := range parts {
		switch {
		case !support[p.unit.id]:
			kept = append(kept, p)
		case p.unit.tests:
			for _, c := range slices.Concat(p.checks, p.joints) {
				if c.away != nil {
					c.unsettle()
					c.cause = testCause + c.cause
				}
			}
			p.followed, p.bounded, p.crossings, p.called, kept = nil, nil, nil, nil, append(kept, p)
		default:
			if slices.ContainsFunc(p.checks, (*Check).IsFinding) {
				silenced = append(silenced, p.unit.path)
			}
			kept = append(kept, &part{failures: p.failures, waivers: p.waivers})
		}
	}
	return kept, silenced
}
