package notimeout

import (
	"strings"
	"testing"

	"github.com/resilint/resilint/internal/trace"
)

var (
	caller  = trace.Site{Pkg: "shop", Func: "Order", File: "shop.go", Line: 5, Col: 2, Own: true}
	store   = trace.Site{Pkg: "shop/store", Func: "Save", File: "store.go", Line: 9, Col: 2, Own: true}
	library = trace.Site{Pkg: "sdk", Func: "Client.Get", File: "sdk.go", Line: 7, Col: 2}
)

// These need a library that the fixtures do not have.
func TestAdviceOnLibrarysOwnContext(t *testing.T) {
	for passed, want := range map[trace.Verdict]string{
		trace.Unknown: "the library makes it under a context of its own; " + settingCure,
		trace.Fault:   "give it the context that Order holds",
	} {
		call := &trace.Call{
			Op: "http.Client.Do", Protocol: trace.HTTP, Path: trace.Path{caller, library}, Reached: caller,
			Bound: trace.Bound{Kind: trace.Unbounded, Lack: trace.LacksContext, Context: library},
			Live:  &trace.LiveContext{Holder: caller, Passed: passed},
		}
		if got := judgeCall(&trace.Trace{Pkg: "shop"}, call).Message; !strings.Contains(got, want) {
			t.Errorf("passed is %s: got %q, want %q in it", passed, got, want)
		}
	}
}

func TestAdviceOnAFrameworksContext(t *testing.T) {
	call := &trace.Call{
		Op: "ec2.Client.DescribeInstances", Path: trace.Path{caller}, Reached: caller,
		Bound: trace.Bound{Kind: trace.Unbounded, Lack: trace.LacksContext, Context: library},
	}
	if got, want := judgeCall(&trace.Trace{Pkg: "shop"}, call).Message, "use context.WithTimeout"; !strings.HasSuffix(got, want) {
		t.Errorf("got %q, want %q at its end", got, want)
	}
}

func TestCureForContextOfManyStatements(t *testing.T) {
	for _, test := range []struct {
		path trace.Path
		want string
	}{
		{trace.Path{caller, store}, "set a limit for each statement"},
		{trace.Path{caller}, ""}, // each can be mended where it stands
	} {
		call := &trace.Call{Protocol: trace.SQL, Path: test.path, Bound: trace.Bound{Kind: trace.Unbounded, Lack: trace.LacksContext, Context: caller}}
		if got := contextCure(&trace.Trace{Pkg: "shop"}, call); !strings.HasPrefix(got, test.want) || (got == "") != (test.want == "") {
			t.Errorf("%v: got %q, want %q", test.path, got, test.want)
		}
	}
}

func TestCureForAHandlersContext(t *testing.T) {
	call := &trace.Call{Path: trace.Path{store}, Bound: trace.Bound{Kind: trace.Unbounded, Lack: trace.LacksContext, Context: caller, Served: true}}
	for want, servers := range map[string][]*trace.Server{
		"add timeout middleware, such as http.TimeoutHandler": {{Path: trace.Path{caller}}},
		"add timeout middleware":                              {{Path: trace.Path{caller}, Setting: "ReadTimeout"}},
		"set the framework's limit for a handler, or use context.WithTimeout at the start of this one": {{Path: trace.Path{store}}},
	} {
		if got := contextCure(&trace.Trace{Pkg: "shop", Servers: servers}, call); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestCureForAServerThatAlsoStreams(t *testing.T) {
	call := &trace.Call{Path: trace.Path{store}, Bound: trace.Bound{Kind: trace.Unbounded, Lack: trace.LacksContext, Context: caller, Served: true}}
	proxy := &trace.Entry{Kind: trace.EntryHandler, Calls: []*trace.Call{{Op: "httputil.ReverseProxy.ServeHTTP"}}}
	got := contextCure(&trace.Trace{Pkg: "shop", Servers: []*trace.Server{{Path: trace.Path{caller}}}, Entries: []*trace.Entry{proxy}}, call)
	if want := "to the routes that do not stream"; !strings.Contains(got, want) {
		t.Errorf("got %q, want %q in it", got, want)
	}
}
