package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/summary"
	"github.com/resilint/resilint/internal/system"
	"github.com/resilint/resilint/internal/system/deploy"
	"github.com/resilint/resilint/internal/trace"
)

// Surroundings are what the settings say of the system that the code is part of.
type Surroundings struct {
	Declared   []system.Declared
	Deployment *deploy.Deployment // nil if there is none
	Root       string             // the keys of findings name deployment files from here
	Partial    bool               // patterns or the working directory may leave a program out
	// Line returns the text of a line of Go code or of a deployment file, or "". It may be nil.
	Line func(Place) string

	selects func(file string) *analyzers.Selection
}

// A waiver is an ignore directive, as a finding across services needs it.
type waiver struct {
	site     Place // see directiveSite
	file     string
	from, to int
	rules    []string
	reason   string
}

// outline gives the part what other services need to know of its package.
func (p *part) outline(result *summary.Result, loc *locator) {
	pkg := loc.unit.Pass.Pkg
	src := system.Source{Dir: directiveSite(loc.prog, trace.Site{Pkg: pkg.Path()}).File, Main: pkg.Name() == "main" && pkg.Scope().Lookup("main") != nil}
	for _, imported := range pkg.Imports() {
		src.Imports = append(src.Imports, imported.Path())
	}
	slices.Sort(src.Imports)
	src.Place = func(site trace.Site) system.Place {
		at := loc.place(site)
		return system.Place{File: at.File, Line: at.Line, Col: at.Col, Package: site.Pkg, Function: site.Func}
	}
	src.Looped = func(e *trace.Entry, c *trace.Call) bool {
		return loopsOf(result, c, len(c.Path)-len(fromEntry(c.Path, e, result.Trace))) != nil
	}
	p.service = system.NewOutline(result.Trace, src)
	for _, ignore := range result.Ignores {
		p.excuses = append(p.excuses, waiver{directiveSite(loc.prog, ignore.Site), loc.place(ignore.Site).File, ignore.From, ignore.To, ignore.Rules, ignore.Reason})
	}
}

// PlaceOf returns a place of the system as one of the report.
func PlaceOf(p system.Place) Place { return Place{p.File, p.Line, p.Col} }

// A joiner adds to a report what only its whole programs show, and what lies between them.
type joiner struct {
	*Report
	Surroundings
	waivers map[string][]*waiver // by file
	used    map[Place]bool
	calls   map[[2]Place][]*Call // by the places of their entry and their own
	changed map[*Call]bool
	spans   map[*system.Route]*trace.Limit
}

// join needs entries whose calls are judged, and leaves them so.
func (r *Report) join(parts []*part, around Surroundings, answers map[string]*Check) {
	if around.selects == nil {
		return // no code was analysed
	}
	j := &joiner{
		Report: r, Surroundings: around, waivers: map[string][]*waiver{}, used: map[Place]bool{},
		calls: map[[2]Place][]*Call{}, changed: map[*Call]bool{}, spans: map[*system.Route]*trace.Limit{},
	}
	in := system.Input{Declared: around.Declared, Deployment: around.Deployment}
	in.Muted = func(file string) bool {
		selection := around.selects(file)
		return selection.Excluded || !selection.Enables("nestedretry/multiplied")
	}
	seen := map[string]bool{} // tests bring variants of a package
	for _, p := range parts {
		if p.service != nil && !seen[p.service.Dir+p.service.Package] {
			seen[p.service.Dir+p.service.Package], in.Outlines = true, append(in.Outlines, p.service)
		}
		for i, w := range p.excuses {
			j.waivers[w.file] = append(j.waivers[w.file], &p.excuses[i])
		}
	}
	r.System = system.Build(in)
	j.doubtUnclaimed(parts)
	if len(r.System.Edges) > 0 || around.Deployment != nil {
		j.followEdges()
	}
	for _, entry := range r.Entries {
		for _, call := range entry.Calls {
			if j.changed[call] {
				call.judge(answers)
			}
		}
		if len(j.changed) > 0 {
			entry.Total = total(entry.Calls)
		}
	}
	j.spareWaivers()
}

func (j *joiner) followEdges() {
	for _, entry := range j.Entries {
		for _, call := range entry.Calls {
			key := [2]Place{entry.Place, call.Place}
			j.calls[key] = append(j.calls[key], call)
		}
	}
	j.readComments()
	j.decide()
	j.addFindings()
}

// spareWaivers takes out of Unused the directives that waive a finding across services, and those
// that might if all programs were linted.
func (j *joiner) spareWaivers() {
	if j.Partial && (j.Deployment != nil || j.System.MayJoin()) {
		for _, waivers := range j.waivers {
			for _, w := range waivers {
				if slices.ContainsFunc(w.rules, system.MayFind) {
					j.use(w)
				}
			}
		}
	}
	j.Unused = slices.DeleteFunc(j.Unused, func(c *Check) bool { return j.used[c.Place] })
}

// callsOf returns those of the inventory that a call of the system stands for.
func (j *joiner) callsOf(c *system.Call) []*Call {
	return j.calls[[2]Place{PlaceOf(c.Route.Place), PlaceOf(c.Place)}]
}

// key returns the key of a finding. That of one in a deployment file has the file for its package.
func (j *joiner) key(rule string, at system.Place, operation string) Key {
	if at.Package == "" {
		relative, _ := filepath.Rel(j.Root, at.File) // both are absolute
		at.Package = "./" + filepath.ToSlash(relative)
	}
	return Key{Rule: rule, Package: at.Package, Function: cmp.Or(at.Function, "_"), Operation: operation}
}

// InDeployment reports whether the Package of the key is a deployment file.
func (k Key) InDeployment() bool { return strings.HasPrefix(k.Package, "./") }

// IsAcross reports whether the finding of a key hangs on which other programs are linted.
func (k Key) IsAcross() bool { return k.InDeployment() || system.IsAcross(k.Operation) }

func (j *joiner) fault(rule, kind string, at system.Place, operation, message string) *Check {
	c := &Check{Key: j.key(rule, at, operation), Kind: kind, Verdict: trace.Fault, Status: Failing, Place: PlaceOf(at), Message: message}
	if j.Line != nil {
		c.Source = j.Line(c.Place)
	}
	return c
}

// readComments takes the directives of the deployment files.
func (j *joiner) readComments() {
	if j.Deployment == nil {
		return
	}
	var flawed []*Check
	for _, comment := range j.Deployment.Comments {
		at := system.Place{File: comment.File, Line: comment.Line, Col: max(comment.Column, 1)}
		d, rules, reason := finding.ReadComment(comment.Text, j.Rules)
		if d.Flaw != "" {
			flawed = append(flawed, j.obeying(j.fault("directive", d.Flaw, at, "# resilint:"+d.Name, d.Problem)))
			continue
		}
		text := "# resilint:ignore " + strings.Join(rules, ",")
		unused := j.fault("directive", "unused", at, text, text+" ignores nothing; delete it")
		unused.obey(j.selects)
		j.Unused = append(j.Unused, unused)
		j.waivers[at.File] = append(j.waivers[at.File], &waiver{PlaceOf(at), at.File, comment.From, comment.To, rules, reason})
	}
	j.Add(flawed...)
}

func (j *joiner) obeying(c *Check) *Check {
	c.obey(j.selects)
	return c
}

// waive silences a check if a directive covers a place on its way. One for a whole file
// covers only what is shown there.
func (j *joiner) waive(c *Check) {
	for i, step := range slices.Concat([]Step{{Place: c.Place}}, c.Flow) {
		for _, w := range j.waivers[step.Place.File] {
			if w.from <= step.Place.Line && step.Place.Line <= w.to && (i == 0 || w.from > 1) &&
				(slices.Contains(w.rules, c.Rule) || slices.Contains(w.rules, c.Category())) {
				c.Status, c.Reason, c.waivedFor = Waived, w.reason, w.rules
				j.use(w)
				return
			}
		}
	}
}

func (j *joiner) use(w *waiver) {
	j.used[w.site], j.used[Place{w.file, w.site.Line, w.site.Col}] = true, true
}

func (j *joiner) addFindings() {
	type line struct {
		rule, file string
		number     int
	}
	local := map[line]*Check{}
	for _, c := range j.Checks {
		if key := (line{c.Rule, c.Place.File, c.Place.Line}); local[key] == nil || c.weight() > local[key].weight() {
			local[key] = c
		}
	}
	var checks []*Check
	j.Across = map[*system.Finding]*Check{}
	for _, f := range j.System.Findings {
		same := local[line{f.Rule, f.Place.File, f.Place.Line}]
		if f.Verdict == trace.Fine {
			if same == nil {
				checks = append(checks, j.obeying(&Check{Key: j.key(f.Rule, f.Place, f.Operation), Verdict: trace.Fine, Status: Silent, Place: PlaceOf(f.Place)}))
			}
			continue
		}
		c := j.fault(f.Rule, f.Kind, f.Place, f.Operation, f.Message)
		for _, step := range f.Flow {
			if step.Place.File != "" {
				c.Flow = append(c.Flow, Step{PlaceOf(step.Place), step.Note})
			}
		}
		if c.Exposure = finding.OnRequest; f.Calls != nil {
			c.Exposure = finding.ExposureOf(f.Calls[0].Route.Kind)
		}
		j.waive(c)
		j.obeying(c)
		// One edit is one finding, which tells the longer story.
		if same != nil && same.Verdict == trace.Fault && same.Status == c.Status {
			same.Kind, same.Message, same.Flow, j.Across[f] = c.Kind, c.Message, c.Flow, same
			continue
		}
		// Gates know a stack by its layers: one more is new, and one less is not.
		for _, at := range f.Layers {
			layer := j.fault(f.Rule, f.Kind, at, f.Operation, f.Message)
			layer.Flow, c.Members = c.Flow, append(c.Members, layer)
		}
		j.Across[f], checks = c, append(checks, c)
		for _, call := range f.Calls {
			for _, listed := range j.callsOf(call) {
				listed.Checks, j.changed[listed] = append(listed.Checks, c), true
			}
		}
	}
	j.Add(checks...)
}
