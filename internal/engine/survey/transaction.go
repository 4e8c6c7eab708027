package survey

import (
	"slices"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/trace"
)

// A begin is a call without a limit that begins a transaction or opens a cursor.
type begin struct {
	call    *trace.Call
	context abs.Place
}

// joinTransaction ties the end of a transaction that nothing bounds to its beginning,
// which is the only place where it could be given a context. It does the same for a statement that inherits the lack of one.
func (d *describer) joinTransaction(o *effects.Operation, call *trace.Call) {
	if o.Stage == effects.Ends {
		call.Live, call.Stopper = nil, trace.Site{}
	}
	if o.Protocol != trace.SQL && o.Stage == 0 || call.Bound.Kind != trace.Unbounded {
		return
	}
	var context abs.Place
	if o.Lineage.Source != nil {
		context = o.Lineage.Source.Made
	}
	if o.Stage == effects.Begins {
		d.begins = append(d.begins, begin{call, context})
		return
	}
	for _, b := range slices.Backward(d.begins) {
		switch {
		case b.context != context:
			continue
		case o.Stage == effects.Ends:
			call.Begin, call.Bound = b.call, trace.Bound{Kind: trace.Unbounded, Lack: trace.LacksArgument, Why: "the call that began it has no deadline"}
		case o.Lineage.Origin == trace.NoContext && context.Site() == b.call.Path.Last():
			call.Within = b.call
		}
		return
	}
	if o.Stage == effects.Ends {
		call.Bound = trace.Bound{Kind: trace.BoundUnknown, Reason: trace.UnseenLimit, Why: "it ends something whose beginning is not seen to lack a deadline, and may send nothing"}
	}
}
