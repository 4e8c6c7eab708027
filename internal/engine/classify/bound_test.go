package classify

import (
	"strings"
	"testing"

	"github.com/resilint/resilint/internal/trace"
)

func TestBound(t *testing.T) {
	own, theirs := trace.Site{Line: 1, Own: true}, trace.Site{Line: 2}
	unknown := func(reason trace.Reason) trace.Bound { return trace.Bound{Kind: trace.BoundUnknown, Reason: reason} }
	lacks := func(lack trace.Lack) trace.Bound { return trace.Bound{Kind: trace.Unbounded, Lack: lack} }
	for _, test := range []struct {
		name string
		Exposure
		want trace.Bound
	}{
		{"a limit", Exposure{Limited: true}, trace.Bound{Kind: trace.Limited}},
		{"a limit on a stream", Exposure{Limited: true, Reading: Reading{LongLived: "a watch"}}, trace.Bound{Kind: trace.Limited}},
		{"a limit that may not hold", Exposure{Limited: true, Caveat: "the driver ignores it"}, unknown(trace.Unreliable)},
		{"a caveat with no limit", Exposure{Caveat: "the driver ignores it"}, lacks(trace.LacksArgument)},
		{"a limit on code that is not seen", Exposure{Limited: true, Unseen: trace.Unfollowed}, unknown(trace.Unfollowed)},

		{"a watch", Exposure{Reading: Reading{LongLived: "a watch"}}, trace.Bound{Kind: trace.LongLived}},
		{"messages in a loop", Exposure{Reading: Reading{InLoop: true, Messages: true}}, trace.Bound{Kind: trace.LongLived}},
		{"a loop that can be cancelled", Exposure{Reading: Reading{InLoop: true, Cancellable: true}}, trace.Bound{Kind: trace.LongLived}},
		{"a download in a loop", Exposure{Reading: Reading{InLoop: true}}, lacks(trace.LacksArgument)},
		{"one message", Exposure{Reading: Reading{Messages: true, Cancellable: true}}, lacks(trace.LacksArgument)},

		{"the caller's context", Exposure{Vague: trace.CallersOrigin}, trace.Bound{Kind: trace.CallersDuty}},
		{"a context from out of sight", Exposure{Vague: trace.UnseenOrigin}, unknown(trace.UnseenLimit)},
		{"a library's connection", Exposure{OnConnection: true, Client: theirs}, unknown(trace.Managed)},
		{"a library's connection that the user reads", Exposure{OnConnection: true, Client: theirs, OwnCall: true}, lacks(trace.LacksConnection)},
		{"the user's connection", Exposure{OnConnection: true, Client: own, Setting: "Timeout"}, lacks(trace.LacksConnection)},
		{"a library's optional call", Exposure{Optional: true}, unknown(trace.Conditional)},
		{"an optional call with the user's client", Exposure{Optional: true, Client: own, Setting: "Timeout"}, lacks(trace.LacksClient)},

		{"no context", Exposure{Client: theirs, Setting: "Timeout"}, lacks(trace.LacksArgument)},
		{"no deadline", Exposure{Origin: trace.Background}, lacks(trace.LacksContext)},
		{"a client with nothing to set", Exposure{Origin: trace.Served, Client: own}, lacks(trace.LacksContext)},
		{"a client that ignores the context", Exposure{Origin: trace.Background, Deaf: true}, lacks(trace.LacksArgument)},
		{"a type that hides the deadline", Exposure{Origin: trace.OwnType, Deaf: true}, lacks(trace.LacksContext)},
	} {
		got := Bound(test.Exposure)
		if got.Kind != test.want.Kind || got.Reason != test.want.Reason || got.Lack != test.want.Lack {
			t.Errorf("%s: got %s %s%s, want %s %s%s", test.name, got.Kind, got.Reason, got.Lack, test.want.Kind, test.want.Reason, test.want.Lack)
		}
		if (got.Why == "") != (got.Kind == trace.Limited) {
			t.Errorf("%s: it is %s because %q", test.name, got.Kind, got.Why)
		}
	}
}

func TestBoundNamesWhatIsUnseen(t *testing.T) {
	for want, e := range map[string]Exposure{
		"the client of the RPC": {Incoming: true, Origin: trace.UnseenOrigin},
		"its connection":        {OnConnection: true, OwnCall: true},
		"its context comes":     {Origin: trace.UnseenOrigin},
		"its client's settings": {Origin: trace.UnseenOrigin, Detached: true},
	} {
		e.Vague = trace.UnseenOrigin
		if got := Bound(e).Why; !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

func TestBoundBlamesOnlyAContextThatTheCallGets(t *testing.T) {
	site := trace.Site{Line: 1}
	for _, test := range []struct {
		Exposure
		want trace.Site
	}{
		{Exposure{Origin: trace.Background}, site},
		{Exposure{Origin: trace.NoContext}, trace.Site{}},
		{Exposure{Origin: trace.Background, OnConnection: true, OwnCall: true}, trace.Site{}},
	} {
		test.Context, test.Supplied = site, site
		if got := Bound(test.Exposure); got.Context != test.want || got.Supplied != test.want {
			t.Errorf("where %s: the context is from %v and supplied at %v, want %v", got.Why, got.Context, got.Supplied, test.want)
		}
	}
}
