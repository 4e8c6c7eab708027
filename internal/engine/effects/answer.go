package effects

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// An answer is what has become of the body or the rows that an operation yields.
type answer struct {
	tied       bool
	uses       []trace.Use
	returnedTo int         // the depth of the outermost frame that gets it
	reads      *trail      // what leads up to its reads
	readIn     *Scope      // the outermost loop that reads it
	reader     *trace.Path // the user's calls from a function that has it to the loop that streams it
	// If the operation was replayed, meanwhile is what happened before from.
	meanwhile trace.Waits
	from      abs.Serial
}

// noteReader notes the first way by which a loop in f comes to read the answer of o.
func (o *Operation) noteReader(f *interp.Frame) {
	if o.answer.reader != nil || f == nil {
		return
	}
	var path trace.Path
	for end := o.commonCaller(f).Caller; f != end && f.At != nil; f = f.Caller {
		if f.Own() {
			path = slices.Insert(path, 0, f.Here().Site())
		}
	}
	o.answer.reader = &path
}

// commonCaller returns the nearest of f and its callers that leads to o too, or else the outermost.
func (o *Operation) commonCaller(f *interp.Frame) *interp.Frame {
	for f.Caller != nil && !o.Frame.Within(f) {
		f = f.Caller
	}
	return f
}

// IsUnread reports whether o is a GET whose answer is seen to be closed or dropped, and not read.
func (o *Operation) IsUnread() bool {
	closed := false
	for _, use := range o.answer.uses {
		if use.Kind != trace.UseCloses && use.Kind != trace.UseShown {
			return false
		}
		closed = closed || use.Kind == trace.UseCloses
	}
	return (closed || o.answer.tied) && trace.Fetches(o.Method)
}

// escapeOf says how an answer escapes when v is stored. A whole response in an
// interface has no method that reads its body.
func escapeOf(v abs.Value) trace.UseKind {
	if b, ok := v.(*abs.Boxed); ok && b.Type == "*net/http:Response" {
		return trace.UseShown
	}
	return trace.UseEscapes
}

// A tie says that a value holds the answers of some operations or, with copied, their contents.
type tie struct {
	holder abs.Value
	ops    []*Operation
	copied bool
}

func (t tie) twin(k *abs.Copier) tie {
	return tie{k.Value(t.holder), twins(k, t.ops, (*Operation).twin), t.copied}
}

// Tie notes that the answer to the operation with the given handle is read through the values.
func (x Net) Tie(handle abs.Value, values ...abs.Value) {
	if o, ok := handle.(*Operation); ok {
		for _, v := range values {
			x.w.tie([]*Operation{o}, v)
		}
	}
}

// UseAnswer notes what the library itself does with the answer that v holds.
func (x Net) UseAnswer(v abs.Value, kind trace.UseKind) { x.w.useAnswers(kind, v) }

func (w *World) tie(ops []*Operation, v abs.Value) {
	for _, o := range ops {
		o.answer.tied = true
	}
	if !w.Root.diary.hold(tie{holder: v, ops: ops}) {
		w.use(trace.UseEscapes, ops)
	}
}

// hold enters a tie. It reports whether its holder can be told from other values.
func (d *diary) hold(t tie) bool {
	if len(t.ops) == 0 {
		return true
	}
	switch t.holder.(type) {
	case *abs.Cell, *abs.Unknown:
		if d.answers == nil {
			d.answers, d.contents = map[abs.ID][]*Operation{}, map[abs.ID][]*Operation{}
		}
		table, id := d.answers, t.holder.Identity()
		if t.copied {
			table = d.contents
		}
		table[id], d.ties = slices.Concat(table[id], t.ops), append(d.ties, t)
		return true
	}
	return false
}

// heldBy returns the operations that a table has for the values. It does not look
// into objects: an answer that is put in one has escaped.
func (w *World) heldBy(table map[abs.ID][]*Operation, depth int, values ...abs.Value) (ops []*Operation) {
	if len(table) == 0 || depth > caps.Chain/2 {
		return nil
	}
	within := func(parts ...abs.Value) { ops = append(ops, w.heldBy(table, depth+1, parts...)...) }
	for _, v := range values {
		switch v := v.(type) {
		case *abs.Unknown:
			ops = append(ops, table[v.ID]...)
		case *abs.Cell:
			ops = append(ops, table[v.Identity()]...)
			within(v.Direct())
		case *abs.Boxed:
			within(v.Value)
		case *abs.OneOf:
			within(abs.Alternatives(v)...)
		case *abs.Closure:
			within(v.Receiver)
			within(v.Bindings...)
		case *abs.Record:
			if v.Type != "" && w.library.Covers(ir.PackageOf(v.Type)) { // a copy of a response
				for _, f := range v.Fields {
					within(f.Value)
				}
			}
		}
	}
	return ops
}

// useAnswers notes a use of the answers that the values hold, and returns their operations.
func (w *World) useAnswers(kind trace.UseKind, values ...abs.Value) []*Operation {
	if kind == "" || !w.M.Surveying() {
		return nil
	}
	ops := w.heldBy(w.Root.diary.answers, 0, values...)
	w.use(kind, ops)
	return ops
}

func (w *World) use(kind trace.UseKind, ops []*Operation) {
	m := w.M
	for _, o := range ops {
		m.Depends(o.Born)
		a, use := &o.answer, trace.Use{Kind: kind}
		if m.Frame != nil && m.Frame.At != nil {
			use.Site = m.Frame.Here().Site()
			// A function literal may have left it in a variable of its maker's.
			a.returnedTo = min(a.returnedTo, o.commonCaller(m.Frame).Depth)
		}
		if kind == trace.UseWhole || kind == trace.UseRow || kind == trace.UseStreams {
			a.reads = joinTrails(a.reads, w.notes().trail)
			if loop := w.scope.outermostLoop(o.Born); loop != nil {
				if a.readIn = loop; kind == trace.UseWhole {
					use.Kind = trace.UseStreams
				}
			}
		}
		if !slices.Contains(a.uses, use) {
			a.uses = append(a.uses, use)
		}
	}
}

// returnAnswers notes that the current function returns some values.
func (w *World) returnAnswers(results []abs.Value) {
	f := w.M.Frame
	for _, o := range w.heldBy(w.Root.diary.answers, 0, results...) {
		if f.Caller == nil {
			w.use(trace.UseEscapes, []*Operation{o})
		} else if o.Frame.Within(f) {
			o.answer.returnedTo = min(o.answer.returnedTo, f.Depth-1)
		}
	}
}

// dropAnswers notes that a path is dropped where it meets another. The answers that
// it alone holds have escaped, since their later uses are not seen.
func (w *World) dropAnswers(kept, dropped []abs.Value) {
	answers := w.Root.diary.answers
	if lost := w.heldBy(answers, 0, dropped...); lost != nil && w.M.Surveying() {
		held := w.heldBy(answers, 0, kept...)
		w.use(trace.UseEscapes, slices.DeleteFunc(lost, func(o *Operation) bool {
			return slices.ContainsFunc(held, func(h *Operation) bool { return h.Position == o.Position })
		}))
	}
}
