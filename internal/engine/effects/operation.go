package effects

import (
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/interp"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// An Op is a network operation, as a model describes it.
type Op struct {
	Protocol trace.Protocol
	// Context bounds the operation. It is nil if there is none.
	Context abs.Value
	// Conn is the connection that a Socket operation reads or, with Write, writes.
	Conn  abs.Value
	Write bool
	// Setting, if set, is the one way to bound a handshake whose connection the caller gets afterwards.
	Setting string
	// Channel is the connection of an RPC, to which interceptors can be added, or an
	// SDK's client, which can be given an HTTP client.
	Channel abs.Value

	LongLived string       // if set, why the operation is meant to wait
	Accepts   bool         // it waits for a client
	Caveat    string       // if set, why its deadline may not hold
	Unseen    trace.Reason // if set, why it is known by its signature alone
	Brief     bool         // see trace.Exchange
	Handshake bool
	ReadOnly  bool
	Remote    bool
	Stage     Stage
	Extent    trace.Extent
	Patience  time.Duration
	// Pooled says whether the client limits its calls in flight. It does not, if empty.
	Pooled trace.Verdict

	// Target and Payload tell a retry from a new request.
	Target, Payload []abs.Value
	// Credentials can make a refused request succeed.
	Credentials []abs.Value
	// Options say how the request is to be understood, as most headers do.
	Options []abs.Value
	// Causes are the ways in which it can fail.
	Causes []trace.Cause
	HTTP   *Request
	// Peer, if set, says where it goes. Only a survey asks.
	Peer func() Peer

	awaited bool
}

// A Stage is an operation's part in a transaction, or in the life of a cursor.
type Stage uint8

// The stages that matter. One that Ends is tied to one that Begins by their context.
const (
	Begins Stage = iota + 1
	Ends
)

// A Request is what matters about an HTTP request that may be sent twice.
type Request struct {
	Method     string
	Key        abs.Value // the idempotency key: nil if none
	KeyUnknown bool
	KeySet     trace.Site
	Body       abs.Value // the reader that sending uses up, if there is one
	BodyUnseen bool      // the caller supplies it, so there may be none
	Built      trace.Site
}

// An Outcome is how an operation ends.
type Outcome struct {
	// Failure is set if the operation is made to fail in a rehearsal.
	Failure *trace.Cause
	// Status is the HTTP status of a success in a rehearsal. It is zero in a survey.
	Status int
	// Handle stands for the operation in Net.Consume.
	Handle abs.Value
}

// StatusField is the field of a response that holds its status.
const StatusField = "StatusCode"

// spentField is set in a reader that a request has used up.
const spentField = abs.Transient + "spent"

// An Operation is an Op that a survey has reached, or a call that it could not follow.
type Operation struct {
	abs.Object
	*Kind
	// Innermost is the frame that makes it. Frame is the one that it is shown in,
	// which differs inside a transport or an interceptor.
	Innermost, Frame *interp.Frame
	InnermostIn, In  *ir.Instr
	Name             string // of the function that it is shown as
	Position         abs.ID
	Scope            *Scope
	Conditions       interp.Conditions
	Notes            *Notes

	Lineage   Lineage
	Client    abs.Place // where the client or connection that lacks a limit is made
	Channel   abs.Place // where Op.Channel is made
	Conn      *abs.Cell
	LongLived string
	Layers    []Layer // outermost last
	// Alike counts the operations that differ from this one only in their path, and were merged into it.
	Alike int

	Optional   bool // the third party that makes it can succeed without the network
	Incidental bool // a library's transport makes it by itself, as for a token
	Hooked     bool // see RunEntry
	HandedOut  bool // its answer goes to the entry's caller as a stream
	Streamed   bool // its answer is read piece by piece, in a loop
	Decoded    bool // those pieces are messages
	Flushed    bool // a handler hands each on to its client at once

	peer    Peer
	key     trace.KeyState
	answer  answer
	onTrail *trail
	merged  bool // into another, so that only the diary has it
	settled bool // its entry has ended
	unquiet bool // something that was replayed came before it
}

// A Kind is the part of an Operation that does not depend on the way to it.
type Kind struct {
	Called    string
	Protocol  trace.Protocol
	Method    string // of an HTTP request
	Caveat    string
	Setting   string
	Unseen    trace.Reason // of a gap, or of an operation that is known by its signature
	Supplied  bool         // see trace.Gap
	Awaited   bool         // it is a wait for a third party's goroutine, which does the I/O
	Stage     Stage
	Pooled    trace.Verdict
	Causes    []trace.Cause
	longLived string
	extent    trace.Extent
	patience  time.Duration

	write, accepts, brief, handshake, readOnly, remote bool
}

// Writes reports whether the operation writes to a connection.
func (k *Kind) Writes() bool { return k.write }

// A Layer is what a repetition around an operation does with it.
type Layer struct {
	Scope   *Scope
	Outcome trace.Outcome
	Retry   *trace.Retry // see classify.Verdict
	Unsure  bool
}

// Identity implements abs.Value.
func (o *Operation) Identity() abs.ID { return o.Position }

// Bounds returns what limits the operation.
func (o *Operation) Bounds() Bounds { return Bounds{o.Lineage.Limits, o.Scope, o.Notes.Lifted} }

// Writes reports whether the operation writes to its connection.
func (o *Operation) Writes() bool { return o.write }

// RetryIn returns how the repetition s retries the operation, or nil.
func (o *Operation) RetryIn(s *Scope) *trace.Retry {
	for _, layer := range o.Layers {
		if layer.Scope == s {
			return layer.Retry
		}
	}
	return nil
}

// LastOwn returns the innermost call in the user's code on the way to the operation. The frame may be nil.
func (o *Operation) LastOwn() (*interp.Frame, *ir.Instr) {
	f, in := o.Frame, o.In
	for f != nil && !f.Own() {
		f, in = f.Caller, f.From
	}
	return f, in
}

// Obtained returns where the user's code gets the connection or the client that lacks a
// limit, if a library makes or lends it.
func (o *Operation) Obtained() abs.Place {
	if o.Conn != nil {
		return o.Conn.For
	}
	return o.Lineage.Obtained()
}

// Perform runs a network operation.
func (c *Call) Perform(op Op) Outcome {
	w, m := c.w, c.w.M
	if w.tap != nil {
		w.tap(&op)
		return Outcome{Status: 200, Handle: abs.Zero}
	}
	w.maySend()
	if w.Play != nil {
		return w.attempt(&op, c.Name)
	}
	if !m.Surveying() {
		w.noteRepeat(c.Name)
		return Outcome{Handle: abs.Zero}
	}
	o := w.newOperation(&Kind{
		Called: c.Name, Protocol: op.Protocol, Caveat: op.Caveat, Unseen: op.Unseen, Pooled: op.Pooled, Causes: op.Causes, Awaited: op.awaited, Stage: op.Stage,
		longLived: op.LongLived, write: op.Write, accepts: op.Accepts, brief: op.Brief, handshake: op.Handshake,
		readOnly: op.ReadOnly, remote: op.Remote, extent: op.Extent, patience: op.Patience, Setting: op.Setting,
	})
	if op.HTTP != nil {
		o.Method = op.HTTP.Method
	}
	o.address(&op)
	w.noteListener(&op)
	if w.traceLimits(o, &op); m.Untimed && !m.Frame.Own() && len(o.Lineage.Limits) == 0 {
		o.Lineage.Vague = trace.CallersOrigin
	}
	w.add(o)
	o.answer.returnedTo = o.Frame.Depth
	if limits := o.Lineage.Limits; len(limits) > 0 && limits[len(limits)-1].Length > 0 && (len(limits) > 1 || w.mayLimit()) {
		next := &History{Object: m.Heap.NewObject(), Bounds: o.Bounds(), Decided: m.Decided}
		next.follow(o.Notes.Earlier)
		w.edit().Earlier = next
	}
	return Outcome{Handle: o}
}

func (w *World) newOperation(kind *Kind) *Operation {
	m := w.M
	m.Heap.Footprint.Touch(seesOperation)
	return &Operation{Object: m.Heap.NewObject(), Kind: kind, Innermost: m.Frame, InnermostIn: m.Frame.At, Scope: w.scope, Conditions: m.Conditions, Notes: w.notes()}
}

// maySend notes that the path uses the network, or makes a call that is not followed and may.
func (w *World) maySend() {
	if w.M.Surveying() {
		w.edit().sent = w.M.Heap.Tick()
	}
}

// traceLimits works out what bounds an operation.
func (w *World) traceLimits(o *Operation, op *Op) {
	h := w.M.Heap
	if op.Context != nil {
		o.Lineage = w.lineageOf(op.Context)
	}
	if link := o.Lineage.Client; link != nil {
		o.Client = link.clientPlace(h)
	}
	if channel, ok := abs.Concrete(op.Channel).(*abs.Cell); ok {
		o.Channel = channel.Made
	}
	if op.Conn != nil {
		o.Conn = h.CellAt(op.Conn)
		o.Client = o.Conn.Made
		o.Lineage.add(tracer{w: w, links: caps.Lineage}.watchdog(o.Conn, true))
		o.Lineage.add(w.kit.Conns.deadline(o.Conn, op.Write))
	}
}

// add enters an operation that has just been made or replayed, and works out what
// hangs on the code around it.
func (w *World) add(o *Operation) {
	o.show()
	o.LongLived = o.Scope.longLived(o.longLived, o.Conn, o.write)
	if loop := o.Scope.Nearest(LoopScope); loop != nil && o.write && !loop.listens {
		loop.asks = o.Conn
	} else if loop != nil && o.LongLived != "" {
		loop.listens = true
	}
	if loop := o.Scope.Nearest(LoopScope); loop != nil && o.LongLived != "" {
		loop.Paced, loop.Fed = loop.Paced || o.accepts, loop.Fed || o.Protocol != trace.HTTP
	}
	entry := o.Scope.Nearest(EntryScope)
	o.Hooked = entry != nil && entry.hook
	for _, l := range o.Lineage.Limits {
		if l.user == 0 {
			l.user = o.Position
		}
		l.shared = l.shared || l.user != o.Position || o.Alike > 0 || o.Scope.repeatsSince(l.Born)
	}
	w.noteHolders()
	w.Root.Operations = append(w.Root.Operations, o)
	w.noteOperation(o)
}

// show finds the call that an operation is shown as. The user's transports and
// interceptors are part of the call that runs them, but for what they ask of others, such as credentials or an address.
func (o *Operation) show() {
	o.Name, o.Frame, o.In, o.Incidental = o.Called, o.Innermost, o.InnermostIn, false
	o.Position = abs.Mix(o.Innermost.Position(o.InnermostIn), abs.Hash(o.Called))
	apart := o.Protocol == trace.Other || o.Protocol == trace.SQL || o.Protocol == trace.Dial && o.Lineage.Origin == trace.NoContext
	if apart && o.Unseen == "" && o.Innermost.Own() && ir.BaseName(o.InnermostIn.Name) == ir.BaseName(o.Called) {
		return
	}
	shown := false
	for s := o.Scope; s != nil && s.Kind != EntryScope && s.Kind != TaskScope; s = s.Parent {
		if s.Kind != facadeScope {
			continue
		}
		if shown && s.Frame != o.Frame {
			o.Incidental = !o.Frame.Own()
			return
		}
		o.Name, o.Frame, o.In, shown = s.name, s.Frame, s.In, true
	}
}

// longLived returns why an operation in s is meant to wait, or "". Its model may have said why.
func (s *Scope) longLived(why string, conn *abs.Cell, write bool) string {
	switch {
	case conn == nil:
	case s.Nearest(relayScope) != nil:
		return "a tunnel between two connections"
	case why == "" && !write && s.Nearest(exchangeScope) == nil && s.endlessSince(conn.Born) && s.Nearest(LoopScope).asks != conn:
		return "a connection's read loop"
	}
	return why
}

// gap notes that the current call is not followed.
func (w *World) gap(reason trace.Reason, callee string) *Operation {
	m := w.M
	if w.maySend(); w.Play != nil && reason.IsCap() {
		m.Signs |= trace.Skipped
	}
	if !m.Surveying() {
		return nil
	}
	w.observer.Loses(m.Frame.At, reason)
	w.noteTending()
	o := w.newOperation(&Kind{Called: callee, Unseen: reason})
	o.show()
	w.Root.Gaps = append(w.Root.Gaps, o)
	return o
}

// loseSight notes that a third party's code goes where it cannot be followed.
func (w *World) loseSight() {
	if w.M.Surveying() && !w.M.Frame.Own() {
		w.Root.blind++
	}
}
