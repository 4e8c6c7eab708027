package stress

import (
	"slices"
	"testing"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

func (o *outcome) calls() (n int) {
	for range o.results["app"].Trace.Calls() {
		n++
	}
	return n
}

// Past the cap a route lists fewer calls, but none that a finding could be about is left out.
func TestVastRoot(t *testing.T) {
	const helpers, routes = 25, 2 * caps.Inventory / 25
	calls := repeat(helpers, "get#(r)\n")
	code := limitedClient + repeat(helpers, "func get#(r *http.Request) { hc.Do(r) }\n") + "func Run() {\nmux := http.NewServeMux()\n" +
		repeat(routes, "mux.HandleFunc(\"/#\", func(_ http.ResponseWriter, r *http.Request) {\n"+calls+"})\n") + `
		mux.HandleFunc("/last", func(_ http.ResponseWriter, r *http.Request) { ` + calls + `http.Get("http://backend/") })
		(&http.Server{Handler: mux, ReadHeaderTimeout: time.Second}).ListenAndServe()
	}`
	o := analyse(t, single(code), analyzers.Config{})
	if got := o.calls(); got > caps.Inventory+2*routes {
		t.Errorf("the trace has %d calls", got)
	}
	if got := o.faults(); !slices.Contains(got, "notimeout/call") {
		t.Errorf("the last route's fault is missed: %v", got)
	}
	if got := o.results["app"].Trace.Entries; len(got) <= routes {
		t.Errorf("only %d routes have a call", len(got))
	}
}

// Writers that call one constructor make twins, and only those are left out.
func TestObjectsThatWritersMakeAlike(t *testing.T) {
	code := `
type api struct{ hc *http.Client }
func newAPI(d time.Duration) *api { return &api{&http.Client{Timeout: d}} }
type Service struct{ api *api }
func (s *Service) Get() { s.api.hc.Get("http://backend/") }
` + repeat(2*caps.Alternatives/3, "func (s *Service) Open#() { s.api = newAPI(time.Second) }\n")
	if o := analyse(t, single(code), analyzers.Config{}); o.calls() != 1 || o.faults() != nil {
		t.Errorf("got %d calls and the faults %v, want one call that is fine", o.calls(), o.faults())
	}
	if got := analyse(t, single(code+"func (s *Service) Open() { s.api = newAPI(0) }"), analyzers.Config{}).faults(); len(got) != 1 {
		t.Errorf("got %v, want a fault for the client that differs", got)
	}
}

// The end of a costly retry is looked for with its call left out, unless that call is what ends it.
func TestAttemptsOfACostlyCall(t *testing.T) {
	for _, test := range []struct {
		name, loop, test string
		want             trace.Attempts
	}{
		{"the loop counts", "for range 40", "false", 40},
		{"nothing counts", "for", "false", trace.Unlimited},
		{"the call counts", "for", "*tries >= 12", 12},
	} {
		code := busy(2*caps.Sketch) + limitedClient + `
func try(tries *int, n int) (again bool) {
	*tries++
	work(n)
	_, err := hc.Get("http://backend/")
	return err != nil && !(` + test.test + `)
}
func attempt(tries *int, n int) error {
	if try(tries, n) {
		return io.EOF
	}
	return nil
}
func Run(n int) {
	tries := 0
	` + test.loop + ` {
		if attempt(&tries, n) == nil {
			return
		}
		time.Sleep(time.Second)
	}
}`
		var got []trace.Attempts
		for _, call := range analyse(t, single(code), analyzers.Config{}).results["app"].Trace.Calls() {
			for _, retry := range call.Retries {
				got = append(got, retry.Attempts)
			}
		}
		if !slices.Equal(got, []trace.Attempts{test.want}) {
			t.Errorf("%s: got %v attempts, want %v", test.name, got, test.want)
		}
	}
}
