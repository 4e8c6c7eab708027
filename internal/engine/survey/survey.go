// Package survey works out what a package does on the network. It starts at each
// entry with unknown arguments, has the repetitions that it meets rehearsed, and
// gives every call in the census a verdict or a gap.
package survey

import (
	"fmt"
	"go/token"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/census"
	"github.com/resilint/resilint/internal/engine/classify"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A Catalog says what libraries do.
type Catalog interface {
	effects.Library
	census.Catalog
}

// Input is a package to survey.
type Input struct {
	Path    string
	Main    bool
	Unit    *ir.Unit // its functions, which are part of Program
	Program *ir.Program
	Catalog Catalog
	// Forgetful turns off the reuse of runs. That changes nothing but the cost.
	Forgetful bool
}

// A survey is the state of the work on one package.
type survey struct {
	Input
	w      *effects.World
	budget int
	*ledger
	*writer
	current  *ir.Func                    // the root
	indirect bool                        // the root is, and so are its callbacks: see trace.Entry
	modelled map[*ir.Func]bool           // the callbacks that have been run with the arguments that they get
	values   map[string]bool             // the functions that the package uses as values
	verdicts map[abs.ID]classify.Verdict // see rehearsals
}

// Run returns what the functions of a package do on the network.
func Run(in Input) (_ *trace.Trace, err error) {
	s := &survey{Input: in, budget: caps.Package, verdicts: map[abs.ID]classify.Verdict{}, modelled: map[*ir.Func]bool{}, values: usedAsValues(in.Unit)}
	for _, fn := range in.Unit.Funcs {
		s.budget += caps.PerRegister * fn.Regs
	}
	s.ledger = newLedger(in)
	s.writer = newWriter(in.Path, s.ledger)
	s.w = effects.New(interp.Package{Path: in.Path, Main: in.Main, Fuel: s.budget}, in.Program, in.Catalog, s)
	if s.frame = func() *interp.Frame { return s.w.M.Frame }; in.Forgetful {
		s.w.M.Forgetful()
	}
	defer func() {
		if r := recover(); r != nil {
			if f := s.w.M.Frame; f != nil {
				s.current = f.Func
			}
			err = fmt.Errorf("internal error in %s: %v", s.current.Name, r)
		}
	}()
	s.roots()
	return s.finish(), nil
}

// roots surveys callers first, so that a function is seen with the arguments that it
// gets. It is run by itself only for what they leave out, and at last even for the
// branches that seem impossible: no call may pass unseen.
func (s *survey) roots() {
	order := newOrder(s.Input, s.w, s.ledger)
	// Methods may be called through interfaces, so they come after functions. Which
	// of a stage's functions are run does not hang on their order.
	for _, stage := range [][]*ir.Func{order.functions, order.methods} {
		var roots []root
		for _, fn := range stage {
			if !s.covers(fn) || s.reentered[fn] {
				roots = append(roots, root{fn: fn, entry: !s.entered[fn]})
			}
		}
		for _, r := range roots {
			s.survey(r)
		}
	}
	for _, fn := range order.called {
		if !s.covers(fn) || s.reentered[fn] && fn.Traits&ir.Network != 0 {
			s.survey(root{fn: fn})
		}
	}
	for _, stage := range [][]*ir.Func{order.functions, order.methods, order.called} {
		for _, fn := range stage {
			if !s.covers(fn) {
				s.survey(root{fn: fn, forced: true})
			}
		}
	}
}

// A root is a function that is run with unknown arguments.
type root struct {
	fn     *ir.Func
	entry  bool // nothing in the package calls it
	forced bool // see interp.Machine.Start
}

func (s *survey) survey(r root) {
	w, m, fn := s.w, s.w.M, r.fn
	s.indirect = s.values[fn.Name] && !s.entered[fn] && !r.forced
	s.stale = s.entered[fn] && (r.forced || !token.IsExported(ir.BaseName(fn.Name)))
	s.current, s.entered[fn] = fn, true
	s.round++
	w.NewRoot()
	start, kind, from := m.Heap.Steps, trace.EntryFunction, abs.Callers
	switch {
	case s.Main && fn.Name == s.Path+":main":
		kind = trace.EntryMain
	case s.Main && r.entry:
		kind, from = trace.EntryCallback, 0
	}
	s.runEntry(newEntry(fn, kind), fn, abs.Place{}, func() { m.Start(fn, s.parameters(fn, from), m.FreeVariables(fn), r.forced, w.Exercise) })
	s.runCallbacks()
	fn.Wanting = fn.Wanting || (fn.Method || fn.Params == "") && w.Root.WantsWiring(fn)
	fn.Vast = fn.Vast || m.Heap.Steps-start > caps.Vast
	w.EndRoot()
	s.write(w.Root, r.entry || token.IsExported(ir.BaseName(fn.Name)) && !r.forced, kind == trace.EntryMain)
}

func newEntry(fn *ir.Func, kind trace.EntryKind) *trace.Entry {
	if handlesRequests(fn) {
		kind = trace.EntryHandler
	}
	name := fn.Site.Func
	if strings.Contains(fn.Name, "$") {
		name = "func in " + name
	}
	return &trace.Entry{Kind: kind, Name: name, Site: fn.Site}
}

func (s *survey) runEntry(entry *trace.Entry, fn *ir.Func, via abs.Place, run func()) {
	hook := s.w.IsDialHook(fn) || s.wrapsConnection(fn)
	entry.Indirect, entry.Inner = entry.Indirect || s.indirect, hook || intercepts(fn)
	s.w.RunEntry(entry, via, hook, func() {
		s.w.M.Fuel.Fill(caps.Entry)
		run()
	})
}

// wrapsConnection reports whether fn is the Read or Write of a net.Conn, whose user sets the deadlines.
func (s *survey) wrapsConnection(fn *ir.Func) bool {
	method := ir.BaseName(fn.Name)
	owner := strings.TrimSuffix(fn.Name, "."+method)
	return fn.Method && (method == "Read" || method == "Write") && s.Program.Type(owner) != nil && interp.HasMethod(s.Program, "*"+owner, "SetDeadline").Value
}

func handlesRequests(fn *ir.Func) bool {
	return strings.HasSuffix(string(fn.Params), string(ir.Request)) && (fn.Results == "" || fn.Results == ir.Classes(ir.Error))
}

// intercepts reports whether fn has the signature of an interceptor or a transport, and so
// is part of a call that is judged where it is made.
func intercepts(fn *ir.Func) bool {
	return fn.Params.Has(ir.RPCOptions) || fn.Params.Has(ir.Request) && fn.Results.At(0) == ir.Response
}
