package stress

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// Most shapes put code between these two ends. Neither is at fault alone, so the
// fault is found only if the deadline is followed all the way.
const (
	outerEnd = `
func Run(ctx context.Context, n int) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	%s(ctx, n)
}
`
	innerEnd = `
func %s(ctx context.Context, n int) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	req, _ := http.NewRequestWithContext(ctx, "GET", "http://backend/"+strconv.Itoa(n), nil)
	if resp, err := http.DefaultClient.Do(req); err == nil {
		resp.Body.Close()
	}
}
`
	plantedFault = "innerdeadline/longer"
)

// between returns a package in which Run calls f0, and decls lead on to fetch.
func between(decls string) module {
	return single(fmt.Sprintf(outerEnd, "f0") + decls + fmt.Sprintf(innerEnd, "fetch"))
}

// repeat writes text n times, with # for the count so far and @ for the next.
func repeat(n int, text string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(strings.ReplaceAll(strings.ReplaceAll(text, "#", fmt.Sprint(i)), "@", fmt.Sprint(i+1)))
	}
	return b.String()
}

// layers returns n functions with the same body, and a last one.
func layers(n int, body, last string) module {
	return between(repeat(n, "func f#(ctx context.Context, n int) { "+body+" }\n") +
		fmt.Sprintf("func f%d(ctx context.Context, n int) { %s }\n", n, last))
}

func oneFunction(body string) module {
	return between("var mode [8]int\nfunc f0(ctx context.Context, n int) {\n" + body + "\nfetch(ctx, n)\n}\n")
}

func callChain(n int) module { return layers(n, "f@(ctx, n)", "fetch(ctx, n)") }

func packageChain(n int) module {
	m := module{
		"app/app.go":               source("app", fmt.Sprintf(outerEnd, "p0.Call"), `"`+modulePath+`/p0"`),
		fmt.Sprintf("p%d/p.go", n): source(fmt.Sprint("p", n), fmt.Sprintf(innerEnd, "Call")),
	}
	for i := range n {
		decl := fmt.Sprintf("func Call(ctx context.Context, n int) { p%d.Call(ctx, n) }", i+1)
		m[fmt.Sprintf("p%d/p.go", i)] = source(fmt.Sprint("p", i), decl, fmt.Sprintf(`"%s/p%d"`, modulePath, i+1))
	}
	return m
}

// A shape is a way for code to be large.
type shape struct {
	name     string
	generate func(n int) module
	n        int // it is measured at n and at 10n
	// capped reports that at 10n the fault may lie past a cap.
	capped bool
	// deep reports that n is the length of the paths, each of which is copied for every call on it.
	deep bool
}

var shapes = []shape{
	{name: "contexts that each layer may wrap", n: 3, deep: true, generate: func(n int) module {
		return oneFunction(repeat(n, "switch mode[0] + # {\ncase n: ctx = context.WithValue(ctx, 1, 1)\ncase -n: ctx = context.WithValue(ctx, 2, 2)\n}\n"))
	}},
	{name: "many functions", n: 200, generate: func(n int) module {
		return between("func f0(ctx context.Context, n int) { fetch(ctx, n) }\n" + repeat(n, `
func Get#(ctx context.Context) {
	req, _ := http.NewRequestWithContext(ctx, "GET", "http://backend/#", nil)
	if resp, err := http.DefaultClient.Do(req); err == nil {
		resp.Body.Close()
	}
}`))
	}},
	{name: "many faults", n: 100, generate: func(n int) module {
		return between("func f0(ctx context.Context, n int) { fetch(ctx, n) }\n" + repeat(n, `
func Get#() {
	for range 3 {
		if resp, err := http.Get("http://backend/#"); err == nil {
			resp.Body.Close()
			return
		}
	}
}`))
	}},
	{name: "call chain", n: 15, generate: callChain},
	{name: "very deep call chain", n: 500, capped: true, generate: callChain},
	{name: "2^40 paths", n: 4, deep: true, generate: doubling("f@(ctx, n); f@(ctx, n)")},
	{name: "2^400 paths", n: 40, deep: true, generate: doubling("f@(ctx, n); f@(ctx, n)")},
	{name: "2^40 paths with arguments that differ", n: 4, deep: true, generate: doubling("f@(ctx, 2*n); f@(ctx, 2*n+1)")},
	{name: "2^120 paths with arguments that differ", n: 12, deep: true, generate: doubling("f@(ctx, 2*n); f@(ctx, 2*n+1)")},
	{name: "recursive cycle", n: 15, generate: cycle},
	{name: "large recursive cycle", n: 300, capped: true, generate: cycle},
	{name: "dense recursive cycle", n: 3, capped: true, generate: func(n int) module {
		body := fmt.Sprintf("switch n { case 1: f@(ctx, mode[0]); case 2: f@(ctx, mode[1]); f%d(ctx, n); case 3: f0(ctx, n); case 4: fetch(ctx, n) }", n/2)
		m := layers(n, body, "f0(ctx, n)")
		m["app/mode.go"] = source("app", "var mode [2]int\nfunc Set(i, n int) { mode[i] = n }")
		return m
	}},
	{name: "ifs", n: 400, generate: func(n int) module {
		return oneFunction(repeat(n, "if mode[#%8] > # { n += # }\n"))
	}},
	{name: "ifs that call", n: 200, generate: func(n int) module {
		return oneFunction(repeat(n, "if mode[#%8] > # { fetch(ctx, #) }\n"))
	}},
	{name: "ifs that store", n: 300, generate: func(n int) module {
		return oneFunction("p := &struct{ a, b int }{}\n" + repeat(n, "if mode[#%8] > # { p.a = p.b + # } else { p.b++ }\n") + "n = p.a")
	}},
	{name: "switch", n: 400, generate: func(n int) module {
		return oneFunction("switch n {\n" + repeat(n, "case #: n = mode[#%8] + #\n") + "}")
	}},
	{name: "loops in a row", n: 100, generate: func(n int) module {
		return oneFunction(repeat(n, "for i := range mode[0] { for j := range mode[1] { if i > j { n += # } } }\n"))
	}},
	{name: "nested loops", n: 4, generate: func(n int) module {
		return oneFunction(repeat(n, "for i# := 0; i# < mode[#%8]; i#++ { n += i#\n") + "fetch(ctx, n)\n" + repeat(n, "}\n"))
	}},
	{name: "package chain", n: 20, deep: true, generate: packageChain},
}

func doubling(body string) func(int) module {
	return func(n int) module { return layers(n, body, "fetch(ctx, n)") }
}

func cycle(n int) module {
	return layers(n, "if n > # { f@(ctx, n-1) }", "fetch(ctx, n); f0(ctx, n-1)")
}

// TestScaling counts allocations, which unlike time are the same on a busy machine.
func TestScaling(t *testing.T) {
	const (
		maxGrowth = 12.5
		// Maps and slices double, so bytes grow in steps.
		maxByteGrowth = 16
		// Work that is this small is over in a few hundredths of a second, however it grew.
		fewAllocations, fewBytes = 100_000, 10 << 20
	)
	analyse(t, callChain(1), analyzers.Config{}) // what is set up once is no part of a measure
	for _, s := range shapes {
		t.Run(s.name, func(t *testing.T) {
			small, large := analyse(t, s.generate(s.n), analyzers.Config{}), analyse(t, s.generate(10*s.n), analyzers.Config{})
			grows := func(what string, small, large, negligible uint64, most float64) {
				growth := float64(large) / float64(small)
				if s.deep {
					most *= 4 // a square would be ten times
				}
				t.Logf("%s: %d, then %d (%.1f times)", what, small, large, growth)
				if growth > most && large > negligible {
					t.Errorf("ten times the code takes %.1f times the %s, want at most %v", growth, what, most)
				}
			}
			grows("allocations", small.allocations, large.allocations, fewAllocations, maxGrowth)
			grows("bytes allocated", small.bytes-bytesForSSA(t, s.generate(s.n)), large.bytes-bytesForSSA(t, s.generate(10*s.n)), fewBytes, maxByteGrowth)
			grows("bytes in the largest fact", small.largestFact(), large.largestFact(), 0, maxGrowth)

			if !slices.Contains(large.faults(), plantedFault) && (!s.capped || !large.gaveUp()) {
				t.Errorf("the fault is missed: faults %v, %d unknowns", slices.Compact(large.faults()), len(large.reported(trace.Unknown)))
			}
		})
	}
}

// bytesForSSA returns what go/ssa allocates for a module. That is left out of the
// measure, because it grows with the square of the cases or variables in a function.
func bytesForSSA(t *testing.T, m module) (bytes uint64) {
	for _, pass := range typeCheck(t, m) {
		prog := ssa.NewProgram(fset, ssa.BareInits)
		for _, imported := range pass.Pkg.Imports() {
			prog.CreatePackage(imported, nil, nil, true)
		}
		_, used := allocated(prog.CreatePackage(pass.Pkg, pass.Files, pass.TypesInfo, false).Build)
		bytes += used
	}
	return bytes
}

func (o *outcome) largestFact() (size uint64) {
	for _, fact := range o.facts {
		size = max(size, uint64(len(fact)))
	}
	return size
}

// gaveUp reports whether app says that Run was not followed to its end, both
// in the inventory and as an unknown.
func (o *outcome) gaveUp() bool {
	result := o.results["app"]
	if !slices.ContainsFunc(result.Trace.Entries, func(e *trace.Entry) bool { return e.Name == "Run" && len(e.Gaps) > 0 }) {
		return false
	}
	for _, c := range result.Checks {
		if c.Reported && c.Verdict == trace.Unknown {
			return true
		}
	}
	return false
}

func TestCaps(t *testing.T) {
	for _, test := range []struct {
		name         string
		within, past module
	}{
		{"nested calls", callChain(caps.Depth - 10), callChain(caps.Depth + 10)},
		{"imports", packageChain(200), packageChain(caps.Hops + 2)},
	} {
		t.Run(test.name, func(t *testing.T) {
			within := analyse(t, test.within, analyzers.Config{})
			if got := within.faults(); !slices.Equal(got, []string{plantedFault}) || within.gaveUp() {
				t.Errorf("within the cap: faults %v, gave up: %t; want only %s", got, within.gaveUp(), plantedFault)
			}
			if past := analyse(t, test.past, analyzers.Config{}); !past.gaveUp() {
				t.Errorf("past the cap, Run is not unknown; faults %v", past.faults())
			}
		})
	}
}

// A fault that needs no caller is found however much comes before it.
func TestLocalFaultPastCaps(t *testing.T) {
	const get = `http.Get("http://backend/")`
	for name, m := range map[string]module{
		"nested calls": layers(caps.Depth+10, "f@(ctx, n)", get),
		"steps":        layers(40, "f@(ctx, 2*n); f@(ctx, 2*n+1); if n == 77 { g#() }", "fetch(ctx, n)"),
	} {
		t.Run(name, func(t *testing.T) {
			m["app/more.go"] = source("app", "func g0() { "+get+" }\n"+repeat(40, "func g@() {}\n"))
			want := strings.Count(m["app/app.go"]+m["app/more.go"], get)
			faults := analyse(t, m, analyzers.Config{}).faults()
			if got := strings.Count(strings.Join(faults, " "), "notimeout/call"); got != want {
				t.Errorf("faults %v, want notimeout/call %d times", faults, want)
			}
		})
	}
}

func TestFaultInALargeInitializer(t *testing.T) {
	for _, rows := range []int{150, 2000} {
		table := "var table = []any{\n" + repeat(rows, "\"row @\",\n") + "keep(http.Get(\"http://backend/\")),\n}\n"
		m := single(table + "func keep(resp *http.Response, _ error) any { return resp }\n")
		if faults := analyse(t, m, analyzers.Config{}).faults(); len(faults) != 1 {
			t.Errorf("with %d rows: faults %v, want one", rows, faults)
		}
	}
}

func TestFactsStaySmall(t *testing.T) {
	t.Run("package chain", func(t *testing.T) {
		// A fact carries all that its functions lead to.
		if size := analyse(t, packageChain(200), analyzers.Config{}).largestFact(); size > 200*165 {
			t.Errorf("the largest fact has %d bytes in a chain of 200 small packages", size)
		}
	})
	t.Run("code that importers cannot reach", func(t *testing.T) {
		size := func(n int) int {
			m := callChain(1)
			m["app/more.go"] = source("app", repeat(n, "func name#(s string) string { return strings.Repeat(s, #) }\n"))
			return len(analyse(t, m, analyzers.Config{}).facts["app"])
		}
		if a, b := size(0), size(500); a != b {
			t.Errorf("500 unexported functions take the fact from %d bytes to %d", a, b)
		}
	})
}

func TestCallsInARow(t *testing.T) {
	for _, test := range []struct{ calls, seconds int }{{10, 8}, {caps.History - 4, caps.History - 8}, {caps.History + 16, caps.History + 6}} {
		o := analyse(t, single(send+"func brief(ctx context.Context) error { "+within("time.Second", `return send(ctx, "http://a/")`)+" }\n"+
			"func Run(ctx context.Context) { "+within(fmt.Sprint(test.seconds, "*time.Second"), repeat(test.calls, "brief(ctx)\n"))+"}"), analyzers.Config{})
		if !slices.Contains(o.faults(), "innerdeadline/sum") && !o.gaveUp() {
			t.Errorf("%d calls of a second each pass within %d seconds", test.calls, test.seconds)
		}
		for _, c := range o.reported(trace.Unknown) {
			if c.Rule != "innerdeadline" {
				t.Errorf("%d calls leave more than their sum open: %s", test.calls, c.Message)
			}
		}
	}
}
