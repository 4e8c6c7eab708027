package stress

import (
	"fmt"
	"slices"
	"testing"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/engine/caps"
)

// These are shapes of real programs in which much work would show nothing.

// checkCost fails if the second module takes more than some times the work of the first.
func checkCost(t *testing.T, small, large module, times float64) *outcome {
	t.Helper()
	analyse(t, small, analyzers.Config{}) // what is set up once is no part of a measure
	before, after := analyse(t, small, analyzers.Config{}), analyse(t, large, analyzers.Config{})
	if float64(after.allocations) > times*float64(before.allocations) {
		t.Errorf("%d allocations, against %d: want at most %v times as many", after.allocations, before.allocations, times)
	}
	return after
}

func TestChainWhoseLinksMayBeAny(t *testing.T) {
	chain := func(links int) module {
		return single(`
type handler func(context.Context) error
type link func(context.Context, handler) error
func rest(links []link, i int, last handler) handler {
	if i == len(links) { return last }
	return func(ctx context.Context) error { return links[i](ctx, rest(links, i+1, last)) }
}
func Run(ctx context.Context, on []bool, first int) {
	var links []link
` + repeat(links, "if on[#] { links = append(links, func(ctx context.Context, next handler) error { if on[first] { return next(ctx) }; return next(context.WithValue(ctx, first, #)) }) }\n") + `
	rest(links, 0, func(context.Context) error { _, err := http.Get("http://backend/"); return err })(ctx)
}`)
	}
	if o := checkCost(t, chain(1), chain(8), 3); !slices.Contains(o.faults(), "notimeout/call") {
		t.Errorf("got %v, want the call at the end of the chain", o.faults())
	}
}

func TestRowsThatArePassedAsAny(t *testing.T) {
	rows := func(n int) module {
		return module{
			"row/row.go": source("row", busy(caps.Memo)+`
type Row struct{ Name string }
func (r *Row) Send(hc *http.Client) { work(0); hc.Get("http://backend/" + r.Name) }
var kept chan any
func Keep(v any) { kept <- v }`),
			"app/app.go": source("app", "func Run() {\n"+repeat(n, "row.Keep(&row.Row{Name: \"#\"})\n")+"}", fmt.Sprintf(`"%s/row"`, modulePath)),
		}
	}
	checkCost(t, rows(32), rows(320), 3)
}

func TestServerIsNotRunAgainForACallThatIsNotReached(t *testing.T) {
	server := func(rest string) module {
		return single(busy(20*caps.Memo) + limitedClient + "var debug bool\nfunc Run() {\nmux := http.NewServeMux()\n" +
			repeat(100, "mux.HandleFunc(\"/#\", func(_ http.ResponseWriter, r *http.Request) { work(#); hc.Get(\"http://backend/#\") })\n") +
			"go http.ListenAndServe(\":1\", mux)\n" + rest + "}")
	}
	o := checkCost(t, server(""), server("if debug { http.Get(\"http://backend/\") }\n"), 1.1)
	if !slices.Contains(o.faults(), "notimeout/call") {
		t.Errorf("got %v, want the call that is switched off", o.faults())
	}
}
