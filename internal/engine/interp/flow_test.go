package interp

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// A program is the body of main, the declarations that it needs, and what it should see.
type program struct{ name, main, decls, want string }

func (p program) load(t *testing.T) *watcher {
	t.Helper()
	return load(t, "func main() {\n"+p.main+"\n}\n"+p.decls)
}

func runAll(t *testing.T, programs []program) {
	for _, p := range programs {
		t.Run(p.name, func(t *testing.T) {
			w := p.load(t)
			if got := w.run(); got != p.want || w.gaps != nil {
				t.Errorf("it sees %q with the gaps %v, want %q", got, w.gaps, p.want)
			}
		})
	}
}

// repeat writes a line n times, with # for the count so far and @ for the next.
func repeat(n int, line string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1)).Replace(line) + "\n")
	}
	return b.String()
}

func TestBranches(t *testing.T) {
	runAll(t, []program{
		{"a decided test takes one way", `if n := 3; n > 2 { see("big") } else { see("small") }`, "", "big"},
		{"an open test takes both", `if flip() { see("a") } else { see("a") }; see("once")`, "", "a a once"},
		{"numbers join to an interval", `n := 30; if flip() { n = 60 }; see(n); see(n > 10)`, "", "30..60 true"},
		{"strings join to a set", `s := "a"; switch number() { case 1: s = "b"; case 2: s = "c" }; see(s)`, "", "a|b|c"},
		{"fields join", `p := &struct{ n int }{1}; if flip() { p.n = 5 }; see(p.n)`, "", "1..5"},
		{"a store stays on its path", `p := &struct{ n int }{1}; if flip() { p.n = 5; see(p.n); return }; see(p.n)`, "", "5 1"},
		{"a panic ends its path", `s := "a"; if flip() { s = "b"; panic(s) }; see(s)`, "", "a"},
		{"an error path is run, and then dropped", `s := "a"; if try() != nil { s = "b"; see(s) }; see(s)`, "", "b a"},
		{
			"a return with a new error is one too", `s, _ := name(); see(s)`,
			"type bad struct{ error }\nfunc name() (string, error) { if flip() { return \"none\", bad{} }; return \"a\", nil }", "a",
		},
		{"nil may come first", `var p *int; if flip() { p = new(int) }; if nil != p { see(p == nil) }`, "", "false"},
		{"a nil test narrows", `var p *int; if flip() { p = new(int) }; see(p == nil); if p != nil { see(p == nil) }`, "", "? false"},
		{
			"it narrows a captured variable", `var p *int; if flip() { p = new(int) }; if p != nil { func() { see(p == nil) }() }`, "", "false",
		},
	})
}

func TestCalls(t *testing.T) {
	const shapes = `
type shape interface{ name() string }
type dot struct{}
type box struct{ label string }
type wrapper struct{ shape }
func (dot) name() string { return "dot" }
func (b *box) name() string { return b.label }`
	runAll(t, []program{
		{"results", `a, b := swap(1, 2); see(a); see(b)`, `func swap(a, b int) (int, int) { return b, a }`, "2 1"},
		{"a closure shares its variables", `n := 1; f := func() { n = 7 }; see(n); f(); see(n)`, "", "1 7"},
		{"either of two functions", `f := func() { see("f") }; if flip() { f = func() { see("f") } }; f()`, "", "f f"},
		{"either of two receivers", `var s shape = dot{}; if flip() { s = &box{"box"} }; see(s.name())`, shapes, "box|dot"},
		{"an embedded interface", `var s shape = wrapper{&box{"inner"}}; see(s.name())`, shapes, "inner"},
		{"a method value", `f := (&box{"bound"}).name; see(f())`, shapes, "bound"},
		{"a type switch", `var s shape = dot{}; switch s.(type) { case *box: see("box"); case dot: see("dot") }`, shapes, "dot"},
		{"a type parameter", `see(name(&box{"box"}))`, shapes + "\nfunc name[S shape](s S) string { return shape(s).name() }", "box"},
		{"a function from an error to an error wraps it", `see(annotate(bad{}) == nil)`, "type bad struct{ error }", "false"},
		{"deferred calls", `defer see("last"); defer see("second"); see("first")`, "", "first second last"},
		{"a package variable", `see(limit)`, `var limit = 5 * second / second`, "5"},
		{"one that other code changes", `see(state)`, "var state = 5\nfunc set() { state = number() }", "?"},
		{"a string that an importer can change", `see(Mode)`, "var Mode = \"a\"", "?"},
		{"one that is changed to a constant", `see(mode)`, "var mode = \"a\"\nfunc set() { mode = \"b\" }", "?"},
		{"a struct that is filled in field by field", `see(limits.high)`, "var limits struct{ low, high time.Duration }\nfunc init() { limits.high = 2 + limits.low }", "2"},
	})
}

func TestLoops(t *testing.T) {
	runAll(t, []program{
		{"known elements are taken one by one", `for _, s := range []string{"a", "b", "c"} { see(s) }`, "", "a b c"},
		{"options are applied in order", `n := 0; for _, f := range []func(){func() { n = 1 }, func() { n = 2 }} { f() }; see(n)`, "", "2"},
		{"an inner range stays exact", `for flip() { for _, s := range []string{"a", "b"} { see(s) } }`, "", "a b"},
		{"one turn stands for any", `for i := 0; flip(); i++ { see(i) }; see("after")`, "", "? after"},
		{"so does one of a captured counter", `n := 0; for flip() { see(n); n++ }; func() { see(n) }()`, "", "? ?"},
		{"a later turn may take another branch", `for i := 0; flip(); i++ { if i == 5 { see("fifth") } }`, "", "fifth"},
		{"so may one with a flag", `first := true; for flip() { if !first { see("again") }; first = false }`, "", "again"},
		{"nothing follows an endless loop", `for { see("turn") }; see("after")`, "", "turn"},
		{"something unseen may end a loop", `p := &struct{ done bool }{}; for !p.done { see("turn") }; see("after")`, "", "turn after"},
	})
}

func TestRecursion(t *testing.T) {
	for _, p := range []program{
		{"direct", `down(9); see("after")`, `func down(n int) { see(n); if n > 0 { down(n - 1) } }`, "9 after"},
		{"mutual", `ping(); see("after")`, "func ping() { see(1); pong() }\nfunc pong() { see(2); ping() }", "1 2 after"},
		{"through a variable", `var f func(); f = func() { see(1); f() }; f(); see("after")`, "", "1 after"},
	} {
		w := p.load(t)
		if got := w.run(); got != p.want || w.gaps != nil || w.loops == 0 {
			t.Errorf("%s: it sees %q in %d repetitions with the gaps %v, want %q", p.name, got, w.loops, w.gaps, p.want)
		}
	}
	runAll(t, []program{{
		"a chain of one closure is no recursion", `wrap("a", wrap("b", wrap("c", func() {})))()`,
		`func wrap(s string, next func()) func() { return func() { see(s); next() } }`, "a b c",
	}})
}

func TestCapsLeaveGaps(t *testing.T) {
	const link = `func link(n int) func() { return func() { link(n + 1)() } }`
	for _, test := range []struct {
		program
		gap trace.Reason
	}{
		{program{"depth", "f0()", repeat(caps.Depth+1, "func f#() { f@() }") + fmt.Sprintf("func f%d() { see(1) }", caps.Depth+1), ""}, trace.TooDeep},
		{program{"nesting", "link(0)()", link, ""}, trace.TooDeep},
		{program{"elements", "var fs []func()\n" + repeat(caps.Elements+1, "fs = append(fs, main)") + "see(len(fs))", "", "?"}, trace.TooMany},
	} {
		w := test.load(t)
		if got := w.run(); got != test.want || !slices.Equal(w.gaps, []trace.Reason{test.gap}) {
			t.Errorf("%s: it sees %q with the gaps %v, want %q and one for %s", test.name, got, w.gaps, test.want, test.gap)
		}
	}
}
