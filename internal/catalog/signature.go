package catalog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// This file judges calls by their signatures, where neither source nor a row will do.

// unlisted is the row for the rest of a library whose rows leave out functions that
// reach the network. One that can stall is then an operation of which nothing is known.
var unlisted = row{role: ir.MayTalk}

// notModelled is the row for a function that is known to reach the network, even if
// its signature does not show it, and of which nothing else is known.
var notModelled = talks(func(c *call) value { return c.Answer(unknownExchange(c, trace.Unmodelled)) })

// unlistedWithContext is the rest of a library in which all that reaches the network takes a context.
func unlistedWithContext(_ string, in ir.Classes) (row, bool) { return unlisted, in.Has(ir.Context) }

// staysLocal matches the names that libraries give to what can fail without the network.
var staysLocal = regexp.MustCompile(`^(Close|Err|Error|Unwrap|Validate|Scan\w*|Values|Result|Bytes|Text|Int\d*|Uint64|Float\d+|Bool|Time|Slice|` +
	`Encode\w*|Decode\w*|Parse\w*|Marshal\w*|Unmarshal\w*|Set[A-Z]\w*|With[A-Z]\w*|Register\w*|Add(Event|Index)\w*|\w*From(Context|File|JSON|Bytes))$`)

// BySignature returns the model for a call that uses the network in a way that is not known.
func (*Catalog) BySignature(reason trace.Reason) effects.Model {
	return func(c *call) value { return c.Answer(unknownExchange(c, reason)) }
}

// unknownExchange is an operation that can fail or stall, whatever else it does. It returns the error.
func unknownExchange(c *call, reason trace.Reason) value {
	op := effects.Op{Protocol: trace.Other, Unseen: reason, Context: contextOf(c), Causes: transportCauses, Pooled: trace.Unknown}
	for i, arg := range c.Args {
		if class := c.In.At(i); class == ir.String || i == 0 && abs.IsUnknown(arg) && class != ir.Context {
			op.Target = append(op.Target, arg)
		} else if i > 0 && class != ir.Context && class != ir.Function {
			op.Payload = append(op.Payload, arg)
		}
	}
	outcome := c.Perform(op)
	if outcome.Failure == nil {
		return c.Make.Reply(ir.Error)
	}
	// Whatever errors it has of its own, one failure is passed on as it comes.
	return c.NewError(abs.Error{Wraps: []value{errorOf(c, outcome)}, Vague: outcome.Failure.Kind != trace.Refused})
}

// Unresolved returns the model for a call through an interface or function value
// whose signature shows that it goes to the network, or nil.
func (*Catalog) Unresolved(in, out ir.Classes) effects.Model {
	switch {
	case out == "re": // a response and an error
		return unresolvedHTTP
	case in.Has(ir.Context) && in.Has(ir.RPCOptions):
		return unresolvedRPC
	}
	return nil
}

// mirrors are the methods of a database's handle that sqlc and its like copy into an interface,
// so that it takes a pool or a transaction. The keys are a name and a signature.
var mirrors = map[string]string{
	"ExecContext csl:Ie":    sqlDBType,
	"QueryContext csl:pe":   sqlDBType,
	"QueryRowContext csl:p": sqlDBType,
	"PrepareContext cs:pe":  sqlDBType,
	"Exec csl:Se":           pgxConnType,
	"Query csl:Ie":          pgxConnType,
	"QueryRow csl:I":        pgxConnType,
	"SendBatch cp:I":        pgxConnType,
	"CopyFrom cllI:ie":      pgxConnType,
}

// deadlineSetters are the methods of a connection that an interface copies so that it can bound its reads and writes.
var deadlineSetters = []string{"SetDeadline", "SetReadDeadline", "SetWriteDeadline"}

// Mirrored returns the method of a linked library that has this name and signature, or "".
func (c *Catalog) Mirrored(method string, in, out ir.Classes, linked []ir.Library) string {
	if in == "S" && out == "e" && slices.Contains(deadlineSetters, ir.BaseName(method)) {
		return connType + "." + ir.BaseName(method)
	} else if in.At(0) != ir.Context {
		return ""
	}
	owner := mirrors[ir.BaseName(method)+" "+string(in)+":"+string(out)]
	if owner == "" || !slices.ContainsFunc(linked, func(lib ir.Library) bool { return lib.Path == ir.PackageOf(owner) }) {
		return ""
	}
	name := owner + "." + ir.BaseName(method)
	if run, _ := c.Model(name, ir.Classes(ir.Other)+in); run == nil {
		return "" // the user's model has taken its place
	}
	return name
}

// Wrap takes a function from the body of a response to an interface for one that
// decompresses, transcodes or frames it.
func (*Catalog) Wrap(c *call) abs.Value {
	if abs.TypeOf(innermost(c, c.Arg(0))) != bodyType {
		return nil
	}
	return c.Return(wraps(0)(c))
}

// Recognises reports whether Unresolved has a model for a signature.
func (c *Catalog) Recognises(in, out ir.Classes) bool { return c.Unresolved(in, out) != nil }

// Implements reports whether the row of some library says that a method of this name,
// which takes a context, reaches the network. Users declare interfaces over such types.
func (*Catalog) Implements(libraries []ir.Library, method string, in ir.Classes) bool {
	return in.Has(ir.Context) && slices.ContainsFunc(libraries, func(imported ir.Library) bool {
		lib := find(imported.Path)
		return lib != nil && lib.talkingMethods()[method]
	})
}

func (lib *library) findTalkingMethods() map[string]bool {
	methods := map[string]bool{}
	for name, r := range lib.byName() {
		if _, method, ok := strings.Cut(name, "."); ok && r.role == ir.TalksRole {
			methods[method] = true
		}
	}
	return methods
}
