// Package metamorphic tests that a change which leaves behaviour as it is leaves
// the faults of every fixture as they are.
package metamorphic

import (
	"flag"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/resilint/resilint/internal/fixture"
)

const testdata = "../../testdata"

var (
	seed = flag.Uint64("seed", 1, "chooses the places that are changed, and the new names")
	only = flag.String("only", "", "run only these comma-separated `variants`")
	keep = flag.String("keep", "", "write the changed fixtures to this `directory`")
)

// A variant is a copy of all fixtures after some transformations.
type variant struct {
	name  string
	steps []transformation
	// splits reports that one of the steps is split.
	splits bool
	// lost are the faults that the analysis is known to lose by them.
	lost []string
}

var variants = []variant{
	{name: "rename", steps: []transformation{rename}},
	{name: "reorder", steps: []transformation{reorder}},
	{name: "swap", steps: []transformation{swapBranches, swapOperands}},
	{name: "callers", steps: []transformation{addSoundCallers}},
	{name: "logging", steps: []transformation{addLogging}},
	{name: "derive", steps: []transformation{deriveContexts}, lost: lostByDeriving},
	{name: "detours", steps: []transformation{takeDetours}, lost: lostByDetours},
	{name: "closures", steps: []transformation{wrapInClosures}, lost: lostByClosures},
	{name: "helpers", steps: []transformation{wrapInHelpers}},
	{name: "split", steps: []transformation{split}, splits: true, lost: lostBySplit},
	{name: "mixed", steps: []transformation{swapBranches, addLogging, wrapInHelpers, split, reorder, rename}, splits: true, lost: lostBySplit},
}

// lostBySplit are the faults that the analysis is known to lose across a package boundary.
var lostBySplit = []string{
	// A package does not see the types of its importers, and keeps its gap.
	"notimeout/exchanges/registry.go:21: lost notimeout/context",
	// What init does to another package's variable is not followed.
	"libraries/cobra/commands/commands.go:27: lost policy/max-timeout",
	// Of another package's command, a program judges only the calls that have no limit.
	"libraries/cobra/tool/main.go:12: lost policy/max-timeout",
}

// A client that only some of a context's possible parents hold is unknown.
var lostByDeriving = []string{"libraries/oauth2/stored.go:29: lost notimeout/context"}

// Where an inner retry takes its pause from a list that it has just built, the outer one's pause is unknown.
var lostByDetours = []string{"nestedretry/dynamic/dynamic.go:30: lost naiveretry/uninterruptible"}

// A client is unknown if another function than the one that makes its channel receives it.
var lostByClosures = []string{"flow/promises/promises.go:30: lost notimeout/client"}

// root returns the path under which the variant's packages lie.
func (v variant) root() string { return path.Join(fixture.Module, "variants", v.name) }

// TestFaultsStay analyses all variants as one program, since most of the work is
// in the libraries that they share. To look into a failure:
//
//	FIXTURES=./notimeout/clients/... go test ./internal/metamorphic -only swap -keep /some/dir
func TestFaultsStay(t *testing.T) {
	if testing.Short() {
		t.Skip("analyses many copies of the fixtures")
	}
	c := readCorpus(t)
	chosen := slices.DeleteFunc(slices.Clone(variants), func(v variant) bool {
		return *only != "" && !slices.Contains(strings.Split(*only, ","), v.name)
	})
	all, files := program{}, map[string][]byte{}
	for _, v := range chosen {
		maps.Copy(all, c.build(t, v))
	}
	for name, src := range all {
		files[strings.TrimPrefix(name, fixture.Module+"/")] = src.bytes
	}
	if *keep != "" {
		save(t, *keep, files)
	}
	analysed := fixture.Analyse(t, testdata, []string{"./variants/..."}, files)
	for _, v := range chosen {
		t.Run(v.name, func(t *testing.T) {
			own := slices.DeleteFunc(slices.Clone(analysed), func(p *fixture.Package) bool { return !strings.HasPrefix(p.Pkg.Path(), v.root()+"/") })
			before, after := v.faults(c.program, c.analysed), v.faults(all, own)
			if len(before) == 0 {
				t.Fatal("these fixtures have no faults to compare")
			}
			// What split exports is also judged for callers that the fixture does not have.
			inOld := v.faults(all, slices.DeleteFunc(own, func(p *fixture.Package) bool { return strings.Contains(p.Pkg.Path(), "/internal/") }))
			for _, difference := range slices.Concat(missing("lost", before, after), missing("gained", inOld, before)) {
				if !slices.ContainsFunc(v.lost, func(known string) bool { return strings.HasPrefix(difference, fixture.Module+"/"+known) }) {
					t.Error(difference)
				}
			}
		})
	}
}

func (c *corpus) build(t *testing.T, v variant) program {
	t.Helper()
	p := c.program
	for i, step := range v.steps {
		before := p
		p = c.apply(t, before, step)
		same := maps.EqualFunc(before, p, func(a, b text) bool { return slices.Equal(a.bytes, b.bytes) })
		if same && os.Getenv("FIXTURES") == "" {
			t.Fatalf("step %d of %s changes nothing", i+1, v.name)
		}
	}
	return c.apply(t, c.apply(t, p, tidy), relocate(func(path string) string { return v.root() + strings.TrimPrefix(path, fixture.Module) }))
}

func save(t *testing.T, dir string, files map[string][]byte) {
	t.Helper()
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
