package catalog

import (
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

var dialHooks = []string{"DialContext", "Dial", "DialTLSContext"}

// describeTransport adds to op what the settings of its transport say.
func describeTransport(c *call, op *effects.Op, transport value) {
	if abs.IsSet(c.Get(transport, "MaxConnsPerHost")) {
		op.Pooled = trace.Fine
	}
	if !c.Surveying() {
		return
	}
	op.Patience = patienceOf(c, transport)
	for _, hook := range dialHooks {
		if c.Conns.DialsWithDeadline(c.Get(transport, hook)) {
			op.Context = c.Contexts.WithLimit(op.Context, trace.LimitConnection, c.Make.Setting(ir.Duration))
		}
	}
}

// patienceOf returns the longest that the user lets a transport wait at one stage of a request.
func patienceOf(c *call, transport value) (longest time.Duration) {
	allow := func(wait value, usual time.Duration) {
		if wait == abs.Zero {
			return
		}
		if _, most, known := abs.NumberOf(wait, ir.Duration).Interval(); !known || abs.MarksOf(wait)&abs.Soft != 0 {
			longest = trace.Forever
		} else if time.Duration(most) > usual {
			longest = max(longest, time.Duration(most))
		}
	}
	allow(c.Get(transport, "ResponseHeaderTimeout"), 0)
	// Most transports repeat the limits of http.DefaultTransport, which says nothing about their peer.
	allow(c.Get(transport, "TLSHandshakeTimeout"), 10*time.Second)
	for _, hook := range dialHooks {
		if dial := abs.FuncOf(c.Get(transport, hook)); dial != nil && ir.ReceiverOf(dial.Name) == "net:Dialer" {
			allow(c.Get(dial.Receiver, "Timeout"), 30*time.Second)
		}
		for _, limit := range c.Conns.DialLimits(c.Get(transport, hook)) {
			allow(limit, 30*time.Second)
		}
	}
	return longest
}
