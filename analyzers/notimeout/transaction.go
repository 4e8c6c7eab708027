package notimeout

import (
	"cmp"
	"slices"

	"github.com/resilint/resilint/internal/finding"
	"github.com/resilint/resilint/internal/trace"
)

// transactions has the calls that begin one with no context, or with a library's, by the function that makes them.
type transactions map[function][]*trace.Call

func transactionsOf(t *trace.Trace) transactions {
	all := transactions{}
	for _, call := range t.Calls() {
		if begin := cmp.Or(call.Begin, call.Within); begin != nil && !hasOwnContext(begin) && !slices.Contains(all[functionOf(begin)], begin) {
			all[functionOf(begin)] = append(all[functionOf(begin)], begin)
		}
	}
	return all
}

// joint returns the finding for the transaction that a statement's function has last begun, or nil.
// One context serves them both.
func (all transactions) joint(t *trace.Trace, call *trace.Call) *finding.Check {
	var last trace.Site
	for _, begin := range all[functionOf(call)] {
		if site := begin.Path.LastOwn(); site.Line <= call.Path.LastOwn().Line && site.Line > last.Line {
			last = site
		}
	}
	if !last.IsValid() {
		return nil
	}
	c := finding.About(t, call, last)
	c.Key, c.Operation = "transaction "+c.Key, "transaction without a context"
	if call.Bound.Lack == trace.LacksArgument {
		c.Fail("sql", "this transaction and its statements get no context, so they can wait forever; give them all one with a deadline")
	} else {
		c.Fail("sql", "the context of this transaction and its statements has no deadline, so they can wait forever; use context.WithTimeout")
	}
	c.Explain()
	if drops(call) {
		c.Cures = []string{call.Dropped().Key()}
	}
	return &c
}
