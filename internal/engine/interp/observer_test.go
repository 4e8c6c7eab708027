package interp

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/engine/lower"
	"github.com/resilint/resilint/internal/trace"
)

// prelude is the library of the programs under test: see reports a value to the test,
// and the others give values that cannot be known.
const prelude = `package p
import "time"
const second = time.Second
func see(any) {}
func flip() bool { return false }
func number() int { return 0 }
func try() error { return nil }
func annotate(error) error { return nil }
`

var (
	fset = token.NewFileSet()
	std  = importer.ForCompiler(fset, "gc", nil)
)

// A watcher is an Observer that only takes notes.
type watcher struct {
	Observer // the programs have no use for the rest
	m        *Machine

	seen    []abs.Value
	gaps    []trace.Reason
	returns map[string]int // how often each function has really run to a return statement
	loops   int            // and recursions
}

func (*watcher) Covers(string) bool { return false }

func (*watcher) Class(name string) (ir.Class, bool) {
	class, ok := map[string]ir.Class{"time:Duration": ir.Duration, ":error": ir.Error}[name]
	return class, ok
}

func (*watcher) Role(name string, _ ir.Classes) ir.Role {
	return map[string]ir.Role{"p:see": ir.TalksRole, "p:flip": ir.Plain, "p:number": ir.Plain, "p:try": ir.Plain, "p:annotate": ir.Plain}[name]
}

func (w *watcher) Model(name string, in ir.Classes) (any, ir.Role) {
	if role := w.Role(name, in); role != ir.Unlisted {
		return name, role
	}
	return nil, ir.Unlisted
}

func (w *watcher) RunModel(_ any, name string, _ *abs.Closure, args []abs.Value, sig Signature) abs.Value {
	if name == "p:see" && w.m.Surveying() {
		w.seen = append(w.seen, args[0])
	}
	return w.Unseen(name, ir.Plain, args, sig)
}

func (w *watcher) Unseen(_ string, _ ir.Role, args []abs.Value, sig Signature) abs.Value {
	return w.m.UnknownResults(sig.Out, w.m.Heap.Fresh(), abs.Opaque, args)
}

func (w *watcher) Unresolved(method string, _ abs.Value, args []abs.Value, sig Signature) abs.Value {
	w.Gap(trace.Unresolved, method)
	return w.Unseen(method, ir.Unlisted, args, sig)
}

func (w *watcher) Follow(fn *ir.Func, args []abs.Value, c *abs.Closure) abs.Value {
	return w.m.Reuse(fn, args, c)
}

func (w *watcher) Gap(reason trace.Reason, _ string) {
	if w.m.Surveying() {
		w.gaps = append(w.gaps, reason)
	}
}

func (w *watcher) Returns([]abs.Value, bool) {
	if w.m.Surveying() {
		w.returns[ir.BaseName(w.m.Frame.Func.Name)]++
	}
}

func (w *watcher) Begin(*Repetition) { w.loops++ }

func (*watcher) Global(string) func() abs.Value            { return nil }
func (*watcher) Reaches(*ir.Instr)                         {}
func (*watcher) Deferred(calls func())                     { calls() }
func (*watcher) Apart(f func())                            { f() }
func (*watcher) Test(*abs.Truth)                           {}
func (*watcher) Closure(*abs.Closure)                      {}
func (*watcher) Boxes(*abs.Boxed)                          {}
func (*watcher) Ceiling(*ir.Func) int                      { return caps.ForeignCeiling }
func (*watcher) Stores(_ *abs.Cell, v abs.Value) abs.Value { return v }
func (*watcher) Keeps(_, _ abs.Value, _ ir.Class)          {}
func (*watcher) Drops(kept, _ *Arrival) Notes              { return kept.Notes }
func (*watcher) Gathers(*abs.Cell) bool                    { return false }
func (*watcher) Feed(bool)                                 {}
func (*watcher) End(*Repetition)                           {}
func (*watcher) Recurs(*Frame, []abs.Value) bool           { return false }
func (*watcher) Unrolls(*Frame) bool                       { return false }
func (*watcher) Generalise(abs.Value, ir.Class) abs.Value  { return nil }
func (*watcher) Surroundings(*abs.Inputs)                  {}

// sightings are the values that one run has seen.
type sightings struct {
	w      *watcher
	from   int
	values []abs.Value
}

func (w *watcher) Record() Recording { return &sightings{w: w, from: len(w.seen)} }

func (s *sightings) Finish(c *abs.Copier, _ bool) Effects {
	s.values = c.Values(s.w.seen[s.from:])
	return s
}

func (*sightings) Fits(*abs.Copier) bool  { return true }
func (s *sightings) Replay(c *abs.Copier) { s.w.seen = append(s.w.seen, c.Values(s.values)...) }

// load returns a watcher whose machine is ready to run some declarations.
func load(t *testing.T, decls string) *watcher {
	t.Helper()
	file, err := parser.ParseFile(fset, "p.go", prelude+decls, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	files, info := []*ast.File{file}, &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		Implicits: map[ast.Node]types.Object{}, Instances: map[*ast.Ident]types.Instance{}, Scopes: map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{}, FileVersions: map[*ast.File]string{},
	}
	pkg, err := (&types.Config{Importer: std}).Check("p", fset, files, info)
	if err != nil {
		t.Fatal(err)
	}
	w := &watcher{returns: map[string]int{}}
	out, err := lower.Package(lower.Input{Fset: fset, Files: files, Pkg: pkg, Info: info, Own: true, Catalog: w, Imports: ir.NewProgram()})
	if err != nil {
		t.Fatal(err)
	}
	w.m = New(Package{Path: "p", Fuel: caps.Package}, ir.NewProgram(out.Unit), w)
	w.m.Heap.Reset()
	w.m.Fuel.Fill(caps.Entry)
	return w
}

// run runs the function main, and returns what it has seen.
func (w *watcher) run() string {
	main := w.m.Program.Func("p:main")
	w.m.Start(main, w.m.Parameters(main, abs.Callers), nil, false, nil)
	var words []string
	for _, v := range w.seen {
		words = append(words, show(v))
	}
	return strings.Join(words, " ")
}

// show writes a value as 3, 1..5, a|b, or ? if it is not known.
func show(v abs.Value) string {
	switch v := abs.Unbox(v).(type) {
	case abs.Constant:
		return "0"
	case abs.Text:
		return string(v)
	case *abs.Truth:
		if v.Firm != abs.Open {
			return fmt.Sprint(v.Value)
		}
	case *abs.Number:
		if least, most, known := v.Interval(); known && least == most {
			return fmt.Sprint(least)
		} else if known {
			return fmt.Sprintf("%d..%d", least, most)
		}
	case *abs.OneOf:
		var words []string
		for _, alt := range abs.Alternatives(v) {
			words = append(words, show(alt))
		}
		slices.Sort(words)
		return strings.Join(words, "|")
	}
	return "?"
}

func (*watcher) Recognises(_, _ ir.Classes) bool      { return false }
func (*watcher) Overlooks(func(string) bool) []string { return nil }

func (*watcher) MarksDependencies(string) bool { return false }
