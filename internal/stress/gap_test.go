package stress

import (
	"fmt"
	"strings"
	"testing"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/engine/caps"
)

const limitedClient = "var hc = &http.Client{Timeout: time.Second}\n"

func TestDynamicCalls(t *testing.T) {
	const remote = limitedClient + `type Remote struct{}
func (Remote) Send(s string) error { _, err := hc.Get(s); return err }
`
	for _, test := range []struct{ name, decls, want string }{
		{"a method that a talker has", `func Run(s interface{ Send(string) error }) { s.Send("a") }`, "gap/unresolved limited"},
		{"one that none has", `func Run(s interface{ Save(string) error }) { s.Save("a") }`, "limited"},
		{"a function that the caller supplies", `func Run(send func(string) error) { send("a") }`, "limited"},
	} {
		if got := analyse(t, single(test.decls+"\n"+remote), analyzers.Config{}).account(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTurnTooLongToRehearse(t *testing.T) {
	m := single(limitedClient + `func Run(n int) {
	for range 3 {
		if _, err := hc.Get("http://a/"); err == nil {
			return
		}
` + spin(2*caps.Turn) + `
		pause(n)
	}
}
var mode [8]int
func pause(n int) {
` + repeat(caps.Memo, "if mode[#%8] > n { n += # }\n") + "time.Sleep(time.Duration(n))\n}")
	if got := analyse(t, m, analyzers.Config{}).account(); !strings.Contains(got, "retried") && !strings.Contains(got, "gap/unrehearsed") {
		t.Errorf("got %q, want a retry or a gap", got)
	}
}

// An importer runs a vast function again only if it has something to add.
func TestVastFunctions(t *testing.T) {
	library := source("lib", send+"func Sync(ctx context.Context, n int) error { "+spin(2*caps.Vast)+within("time.Minute", `return send(ctx, "http://a/")`)+" }")
	for body, want := range map[string]string{
		"lib.Sync(ctx, 1)":                        "",
		within("time.Second", "lib.Sync(ctx, 1)"): "limited innerdeadline/longer",
	} {
		m := module{"lib/lib.go": library, "app/app.go": source("app", "func Run(ctx context.Context) { "+body+" }", `"`+modulePath+`/lib"`)}
		if got := analyse(t, m, analyzers.Config{}).account(); got != want {
			t.Errorf("%s: got %q, want %q", body, got, want)
		}
	}
}

// The cost of the callbacks that a function makes is its own.
func TestVastMaker(t *testing.T) {
	library := source("lib", `func Command() func(int) {
	hc := &http.Client{Timeout: time.Second}
	return func(n int) { `+spin(caps.Vast*3/2)+`hc.Get(strconv.Itoa(n)) }
}
func Commands() []func(int) { return []func(int){Command()} }`)
	work := func(importers int) uint64 {
		m := module{"lib/lib.go": library}
		for i := range importers {
			m[fmt.Sprintf("app%d/app.go", i)] = source("app", "func Run() func(int) { return lib.Command() }", `"`+modulePath+`/lib"`)
		}
		return analyse(t, m, analyzers.Config{}).allocations
	}
	if one, many := work(1), work(20); many > 2*one {
		t.Errorf("20 importers take %d allocations, and one takes %d", many, one)
	}
}

func TestWorkListThatGrowsOnAGuess(t *testing.T) {
	m := single(limitedClient + `func Walk(roots []string) {
	queue := append([]string{"http://a/"}, roots...)
	for i := 0; i < len(queue); i++ {
		hc.Get(queue[i])
		queue = append(queue, "http://a/next")
	}
}`)
	if got := strings.Count(analyse(t, m, analyzers.Config{}).account(), "limited"); got == 0 || got > 3 {
		t.Errorf("got %d calls, want a few turns to stand for all", got)
	}
}

// Each link hands the next, which it makes, to code that cannot be seen.
func TestCallbackThatMakesItself(t *testing.T) {
	m := single(limitedClient + `func Chain(links []func(next func()), i int) func() {
	return func() { hc.Get("http://a/"); links[i](Chain(links, i+1)) }
}
`)
	if got := analyse(t, m, analyzers.Config{}).account(); got != strings.TrimSpace(strings.Repeat("limited ", caps.Generations)) {
		t.Errorf("got %q, want one call for each generation", got)
	}
}

// A local function may have the signature of one that uses the network.
func TestLocalFunctionValue(t *testing.T) {
	m := single(limitedClient + `func Ping() error { _, err := hc.Get("http://a/"); return err }
func Flush(f *os.File) error { flush := f.Sync; return flush() }`)
	if got := analyse(t, m, analyzers.Config{}).account(); got != "limited" {
		t.Errorf("got %q, want only the request", got)
	}
}
