package metamorphic

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/fixture"
	"github.com/resilint/resilint/internal/trace"
)

type fault struct {
	line
	category string
}

// faults returns a description of each fault. Waived ones count, since a change may
// take a call out of a directive's reach. After a split, so do those that the new
// package has answered first.
func (v variant) faults(p program, analysed []*fixture.Package) map[fault]string {
	faults := map[fault]string{}
	for _, pkg := range analysed {
		for _, c := range pkg.Checks {
			if c.Verdict != trace.Fault || c.Inherited && !v.splits {
				continue
			}
			for _, at := range sitesOf(&c) {
				origin := p[path.Join(at.Pkg, at.File)].originAt(at.Line, at.Col)
				// What belongs to a migration goes by the function that it stands in, which wrapping changes.
				category := strings.Replace(c.Category(), "notimeout/schema", "notimeout/sql", 1)
				faults[fault{origin, category}] = fmt.Sprintf("%s (shown at %s/%s)", c.Message, c.Place.Pkg, c.Place)
			}
		}
	}
	return faults
}

// sitesOf returns the places that identify a fault. A finding that stands for
// several calls has one for each, since they may lie in several packages.
func sitesOf(c *finding.Check) (sites []trace.Site) {
	for _, member := range c.Members {
		home := member.Home()
		// A call of another package's helper is blamed on its client, but is still the same call.
		if home == c.Cause && len(member.Calls) > 0 {
			home = cmp.Or(member.Calls[0].Path.LastIn(home.Pkg), home)
		}
		sites = append(sites, home)
	}
	if sites == nil {
		return []trace.Site{c.Home()}
	}
	return sites
}

func missing(verb string, these, from map[fault]string) (lines []string) {
	for f, description := range these {
		if _, ok := from[f]; !ok {
			lines = append(lines, fmt.Sprintf("%s: %s %s: %s", f.line, verb, f.category, description))
		}
	}
	slices.Sort(lines)
	return lines
}
