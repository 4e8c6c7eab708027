package summary

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Notes are the things that only a package's own types and syntax show of the sites in it.
// They travel in its fact, for the traces of its importers.
type Notes struct {
	Marks    []uint64 // each a hash of a site and of what holds there
	Remedies []siteRemedy
}

// What can hold at a site.
const (
	contextless    = "contextless" // see trace.Call
	afterError     = "after error"
	action         = "action"     // see trace.Entry.Command
	ownLength      = "own length" // the package's own trace has the limit, with that length
	constantLength = "constant length"
	remedy         = "remedy"
)

// annotate adds to a trace what summaries leave out, and returns the package's notes.
func (p *analysed) annotate(t *trace.Trace, tests bool) Notes {
	t.Main = p.pass.Pkg.Name() == "main"
	own := p.takeNotes(t, tests)
	noted, remedies := map[uint64]bool{}, map[uint64]trace.Remedy{}
	read := func(notes Notes) {
		for _, mark := range notes.Marks {
			noted[mark] = true
		}
		for _, r := range notes.Remedies {
			remedies[r.Site] = r.Remedy
		}
	}
	read(own)
	for _, carried := range p.imports.packages {
		read(carried.Notes)
	}
	for _, entry := range t.Entries {
		if entry.Kind == trace.EntryFunction || entry.Kind == trace.EntryCallback {
			entry.Command = len(entry.Calls) > 0 && slices.ContainsFunc(entry.Calls[0].Path, func(s trace.Site) bool { return noted[checkID(action, s.Key())] })
		}
		for _, call := range entry.Calls {
			if call.Start = t.Start(entry, call.Path); entry.Kind == trace.EntryHandler && call.Path[call.Start] == entry.Site && call.Start < len(call.Path)-1 {
				call.Start++
			}
			for _, l := range call.Limits {
				// The innermost package that knows the length is the one that chose it.
				for _, site := range slices.Backward(l.Path) {
					if l.Site.Own && (noted[lengthNote(l, site)] || noted[checkID(constantLength, site.Key())]) {
						if site.Pkg != l.Site.Pkg {
							l.Given = site
						}
						break
					}
				}
			}
			if call.Bound.Kind != trace.Unbounded && (call.Live == nil || call.Live.Passed == trace.Fine) {
				continue // no rule asks
			}
			call.Contextless = noted[checkID(contextless, call.Path.LastOwn().Key())]
			call.Remedy = remedies[checkID(remedy, call.Path.LastOwn().Key())]
			if call.Live != nil {
				below := call.Path[max(slices.Index(call.Path, call.Live.Holder), 0):]
				call.AfterError = slices.ContainsFunc(below, func(s trace.Site) bool { return s.Own && noted[checkID(afterError, s.Key())] })
			}
		}
	}
	return own
}

func lengthNote(l *trace.Limit, from trace.Site) uint64 {
	return checkID(ownLength, from.Key()+" "+l.Site.Key()+" "+l.Length.String())
}

func (p *analysed) takeNotes(t *trace.Trace, tests bool) Notes {
	var notes []uint64
	var offered []siteRemedy
	sites, summarised := map[token.Pos]trace.Site{}, map[token.Pos]trace.Site{}
	for _, fn := range p.unit.Funcs {
		for in := range fn.Instrs() {
			if in.IsCall() && in.In.Has(ir.Duration) {
				summarised[fn.SiteAt(in.At).Pos(t.Pkg)] = fn.SiteAt(in.At)
			}
			// Only an importer may see that this leads to the network.
			if in.Op == ir.Apply {
				sites[fn.SiteAt(in.At).Pos(t.Pkg)] = fn.SiteAt(in.At)
			}
		}
	}
	counted := map[token.Pos]bool{}
	for _, site := range t.Census {
		sites[site.Pos(t.Pkg)], counted[site.Pos(t.Pkg)] = site, true
	}
	for _, call := range t.Calls() {
		for _, site := range call.Path {
			if site.Pkg == t.Pkg {
				sites[site.Pos(t.Pkg)] = site
			}
		}
		for _, l := range call.Limits {
			if site := l.Path.LastIn(t.Pkg); site.IsValid() && l.Length > 0 {
				notes = append(notes, lengthNote(l, site))
			}
		}
	}
	if len(sites)+len(summarised) == 0 {
		return Notes{Marks: notes}
	}
	takers, libraries := newContextTakers(), remedies{}
	for _, file := range p.pass.Files {
		if trace.InTestFile(p.pass.Fset, file.Package) && !tests {
			continue
		}
		ast.PreorderStack(file, nil, func(n ast.Node, around []ast.Node) bool {
			call, ok := n.(*ast.CallExpr)
			if !ok {
				return true
			}
			name, _ := ast.Unparen(call.Fun).(*ast.Ident)
			if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok {
				name = sel.Sel
			}
			if name == nil {
				return true
			}
			if site, ok := summarised[name.Pos()]; ok && slices.ContainsFunc(call.Args, p.isConstantDuration) {
				notes = append(notes, checkID(constantLength, site.Key()))
			}
			site, ok := sites[name.Pos()]
			if !ok {
				return true
			}
			if fn, ok := p.pass.TypesInfo.Uses[name].(*types.Func); ok && fn.Pkg() != nil && fn.Pkg() != p.pass.Pkg {
				if !takers.canTakeContext(fn, p.receiver(call)) {
					notes = append(notes, checkID(contextless, site.Key()))
				}
				if counted[name.Pos()] && p.isThirdParty(fn.Pkg()) {
					if r := libraries.of(fn); r != (trace.Remedy{}) {
						offered = append(offered, siteRemedy{checkID(remedy, site.Key()), r})
					}
				}
			}
			if p.inAction(around) {
				notes = append(notes, checkID(action, site.Key()))
			}
			if p.handlesError(call, around) {
				notes = append(notes, checkID(afterError, site.Key()))
			}
			return true
		})
	}
	slices.Sort(notes)
	return Notes{slices.Compact(notes), offered}
}

// isThirdParty reports whether an imported package is neither the standard library's nor the user's.
func (p *analysed) isThirdParty(pkg *types.Package) bool {
	if carried, summarised := p.imports.packages[pkg.Path()]; summarised {
		return carried.Version != ""
	}
	return !isStandard(pkg.Path())
}

// receiver returns the type whose method is called, or nil.
func (p *analysed) receiver(call *ast.CallExpr) types.Type {
	if sel, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && p.pass.TypesInfo.Selections[sel] != nil {
		return p.pass.TypesInfo.Selections[sel].Recv()
	}
	return nil
}

func (p *analysed) isConstantDuration(x ast.Expr) bool {
	tv := p.pass.TypesInfo.Types[x]
	return tv.Value != nil && tv.Type.String() == "time.Duration"
}
