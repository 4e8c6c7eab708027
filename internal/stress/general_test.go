package stress

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

const callers = 100

// busy returns a function work that takes about so many steps, and whose inputs no
// two callers share, so that the memo is of no use.
func busy(steps int) string {
	return "var mode [8]int\nfunc work(n int) time.Duration {\n" + repeat(steps/10, "if mode[#%8] > n { n += # }\n") + "return time.Duration(n)\n}\n"
}

// spin returns a short statement on n that takes about so many steps. Past
// 1,000 times caps.Table its slice is data, and takes none.
func spin(steps int) string {
	return "for _, a := range []int{" + repeat(steps/1000, "1,") + "} { for _, b := range []int{" + repeat(100, "1,") + "} { n += a * b } }\n"
}

// send makes one request. The helpers of the scenarios are made of it.
const send = `
func send(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, "GET", url, nil)
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
`

func within(limit, code string) string {
	return fmt.Sprintf("ctx, cancel := context.WithTimeout(ctx, %s); defer cancel(); %s", limit, code)
}

// retried returns a sound retry of call, in a function that returns an error.
func retried(call string) string {
	return "for i := range 3 { if " + call + " == nil { return nil }; " +
		"select { case <-ctx.Done(): return ctx.Err(); case <-time.After(rand.N(time.Millisecond << i)): } }; return io.EOF"
}

// A scenario is a helper, and the bodies of a sound caller and of one that is at fault.
type scenario struct {
	name, params, helper, sound, faulty, fault string
}

var scenarios = []scenario{
	{
		name:   "no deadline",
		helper: `return send(ctx, "http://backend/last")`,
		sound:  within("time.Minute", "return helper(ctx, #)"),
		faulty: "return helper(context.Background(), #)",
		fault:  "notimeout/context",
	},
	{
		// A limit that some caller has a use for is no fault, so this one passes its own.
		name:   "longer inner deadline",
		params: ", limit time.Duration",
		helper: within("limit", `return send(ctx, "http://backend/last")`),
		sound:  within("time.Minute", "return helper(ctx, #, 3*time.Second)"),
		faulty: within("time.Minute", "return helper(ctx, #, time.Hour)"),
		fault:  "innerdeadline/longer",
	},
	{
		name:   "shorter outer deadline",
		helper: retried(`func() error { ` + within("10*time.Second", `return send(ctx, "http://backend/last")`) + ` }()`),
		sound:  within("time.Hour", "return helper(ctx, #)"),
		faulty: within("25*time.Second", "return helper(ctx, #)"),
		fault:  "innerdeadline/attempts",
	},
	{
		name:   "dropped context",
		helper: within("3*time.Second", `return send(ctx, "http://backend/last")`),
		sound:  within("time.Minute", "return helper(ctx, #)"),
		faulty: "return helper(context.Background(), #)",
		fault:  "lostdeadline/",
	},
	{
		name:   "retry around its retry",
		helper: retried(`send(ctx, "http://backend/last")`),
		sound:  within("time.Minute", "return helper(ctx, #)"),
		faulty: within("time.Minute", retried("helper(ctx, #)")),
		fault:  "nestedretry/",
	},
	{
		name:   "fan-out",
		helper: `return send(ctx, "http://backend/last")`,
		sound:  within("time.Minute", "return helper(ctx, #)"),
		faulty: within("time.Minute", "var wg sync.WaitGroup; for range items { wg.Go(func() { helper(ctx, #) }) }; wg.Wait(); return nil"),
		fault:  "nobulkhead/",
	},
}

// A setting is what makes the engine give up running the helper for each caller.
type setting struct {
	name   string
	steps  int // that the helper takes
	others int // harmless operations that it makes first
	before string
}

var (
	costly         = setting{name: "costly helper", steps: caps.Particular / 2}
	manyOperations = setting{name: "many operations", steps: caps.Particular / 2, others: 2 * caps.Representatives}
	largePackage   = setting{
		name: "large package", steps: caps.Particular / 5, others: 2 * caps.Representatives,
		before: repeat(4*caps.Large/caps.Unrolled, "func Before#(n int) { "+spin(caps.Unrolled/2)+"net.DialTimeout(\"tcp\", \"a:1\", time.Second) }\n"),
	}
)

func (s scenario) module(in setting, last string) module {
	const caller = "func Caller%03d(ctx context.Context, items []string) error { %s }\n"
	var b strings.Builder
	b.WriteString(send + busy(in.steps) + in.before)
	b.WriteString("func brief(ctx context.Context, url string) error { " + within("time.Second", "return send(ctx, url)") + " }\n")
	b.WriteString("func helper(ctx context.Context, n int" + s.params + ") error {\nwork(n)\n" + repeat(in.others, "brief(ctx, \"http://backend/#\")\n") + s.helper + "\n}\n")
	for i := range callers {
		body := s.sound
		if i == callers-1 {
			body = last
		}
		fmt.Fprintf(&b, caller, i, strings.ReplaceAll(body, "#", fmt.Sprint(i+2)))
	}
	return single(b.String())
}

// entriesOf returns the entries whose calls a fault of a category is about.
func (o *outcome) entriesOf(category string) (names []string) {
	for _, c := range o.reported(trace.Fault) {
		if strings.HasPrefix(c.Category(), category) {
			for _, call := range c.Calls {
				names = append(names, call.Path[0].Func)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestLastOfManyCallers(t *testing.T) {
	for _, in := range []setting{costly, manyOperations, largePackage} {
		for _, s := range scenarios {
			t.Run(in.name+"/"+s.name, func(t *testing.T) {
				sound := analyse(t, s.module(in, s.sound), analyzers.Config{})
				for _, c := range slices.Concat(sound.reported(trace.Fault), sound.reported(trace.Unknown)) {
					t.Errorf("with sound callers: %s in %s: %s", c.Category(), c.Place.Func, c.Message)
				}
				faulty := analyse(t, s.module(in, s.faulty), analyzers.Config{})
				if got, want := faulty.entriesOf(s.fault), []string{fmt.Sprintf("Caller%03d", callers-1)}; !slices.Equal(got, want) {
					t.Errorf("%s is found from %v, want %v; all faults: %v", s.fault, got, want, faulty.faults())
				}
			})
		}
	}
}

// Without this, the test above could pass with every caller run by itself.
func TestLateCallersGetRepresentatives(t *testing.T) {
	for in, want := range map[setting]int{manyOperations: caps.Runs, largePackage: 1} {
		s, particular := scenarios[0], 0
		for _, e := range analyse(t, s.module(in, s.sound), analyzers.Config{}).results["app"].Trace.Entries {
			if len(e.Calls) == in.others+1 {
				particular++
			} else if len(e.Calls) == 0 || len(e.Calls) > caps.Representatives {
				t.Errorf("%s: %s has %d calls, want 1 to %d", in.name, e.Name, len(e.Calls), caps.Representatives)
			}
		}
		// A caller that makes a general run sees all of it too.
		if particular < want || particular > want+2 {
			t.Errorf("%s: %d callers have all the calls, want %d to %d", in.name, particular, want, want+2)
		}
	}
}

// A general run keeps the stages that a list holds, and so what each is wired to.
func TestLastOfManyPipelines(t *testing.T) {
	const sinks = 3 * caps.Runs
	code := busy(2*caps.Particular) + `
type stage interface{ run(context.Context) error }
type pipeline []stage
func (p pipeline) run(ctx context.Context) error {
	for _, s := range p { if err := s.run(ctx); err != nil { return err } }
	return nil
}
func start(ctx context.Context, s stage, n int) error { work(n); ` + retried("s.run(ctx)") + ` }
` + repeat(sinks, "type sink# struct{ HC *http.Client }\nfunc (s *sink#) run(ctx context.Context) error { _, err := s.HC.Post(\"http://backend/#\", \"\", nil); return err }\n") +
		"func Run() {\n" + repeat(sinks, "start(context.Background(), pipeline{&sink#{&http.Client{Timeout: time.Second}}}, #)\n") + "}"
	got := analyse(t, single(code), analyzers.Config{}).reported(trace.Fault)
	if len(got) != 1 || got[0].Category() != "unsaferetry/no-key" || len(got[0].Members) != sinks {
		t.Errorf("got %v, want one finding for the retried POST of each of %d sinks", got, sinks)
	}
}

func TestGeneralRunKeepsAClientThatIsHeldByValue(t *testing.T) {
	code := busy(caps.Particular/2) + `
type api struct{ HC http.Client }
func helper(a *api, n int) { work(n); a.HC.Get("http://backend/") }
` + repeat(callers, "func Caller#() { helper(&api{http.Client{Timeout: time.Second}}, #) }\n") +
		"func Last() { hc := &http.Client{}; helper(&api{*hc}, -1) }\n"
	if got := analyse(t, single(code), analyzers.Config{}).entriesOf("notimeout/"); !slices.Equal(got, []string{"Last"}) {
		t.Errorf("the faults are about %v, want Last", got)
	}
}

func TestGeneralRunLeavesACallersClientToTheCaller(t *testing.T) {
	for name, code := range map[string]string{
		"in the caller's object": `
type API struct{ HC *http.Client }
func helper(a *API, n int) { work(n); a.HC.Get("http://backend/") }
` + repeat(callers, "func Caller#(a *API) { helper(a, #) }\n"),
		"in a new object": `
type Clients interface{ For(tenant string) *http.Client }
type job struct{ HC *http.Client }
func helper(j *job, n int) { work(n); j.HC.Get("http://backend/") }
` + repeat(callers, "func Caller#(c Clients) { helper(&job{c.For(\"a\")}, #) }\n"),
	} {
		t.Run(name, func(t *testing.T) {
			if got := analyse(t, single(busy(caps.Particular/2)+code), analyzers.Config{}).reported(trace.Unknown); len(got) > 0 {
				t.Errorf("%d are unknown: %s", len(got), got[0].Message)
			}
		})
	}
}

func TestGeneralRunKeepsANilInterface(t *testing.T) {
	code := busy(caps.Particular/2) + limitedClient + `
type Secrets interface{ Fetch(string) error }
type Vault struct{}
func (Vault) Fetch(s string) error { _, err := hc.Get(s); return err }
func helper(secrets Secrets, n int) { if work(n); secrets != nil { secrets.Fetch("a") }; hc.Get("http://backend/") }
func Managed() { helper(Vault{}, -1) }
` + repeat(callers, "func Caller#() { helper(nil, #) }\n")
	if got := analyse(t, single(code), analyzers.Config{}).account(); strings.Contains(got, "gap") {
		t.Errorf("got %q, want no gap", got)
	}
}

// A general run keeps an object that embeds a library's type, whose methods are not known.
func TestLastOfManyEmbedders(t *testing.T) {
	const stores = 3 * caps.Runs
	code := busy(2*caps.Particular) + `
type store interface{ get() error }
func start(s store, n int) error { work(n); return s.get() }
` + repeat(stores, "type store# struct{ *http.Client }\nfunc (s *store#) get() error { _, err := s.Get(\"http://backend/#\"); return err }\n") +
		"func Run(n int) {\n" + repeat(stores, "start(&store#{&http.Client{Timeout: time.Second}}, n+#)\n") + "}"
	for _, e := range analyse(t, single(code), analyzers.Config{}).results["app"].Trace.Entries {
		if e.Name == "Run" && (len(e.Calls) != stores || len(e.Gaps) > 0) {
			t.Errorf("Run has %d calls and %d gaps, want %d and none", len(e.Calls), len(e.Gaps), stores)
		}
	}
}

// A general run keeps the client that a context holds.
func TestLastOfManyContextsWithClients(t *testing.T) {
	code := busy(2*caps.Particular) + `
type key struct{}
func get(ctx context.Context, n int) { work(n); ctx.Value(key{}).(*http.Client).Get("http://backend/") }
func Run() {
` + repeat(3*caps.Runs, "get(context.WithValue(context.Background(), key{}, &http.Client{Timeout: time.Second}), #)\n") + "}"
	for _, c := range analyse(t, single(code), analyzers.Config{}).reported(trace.Unknown) {
		t.Errorf("%s: %s", c.Category(), c.Message)
	}
}

// A general run keeps the caller's context in an object that is made for one request. One that it loses may be that too.
func TestLastOfManyObjectsWithTheCallersContext(t *testing.T) {
	code := busy(2*caps.Particular) + send + `
type visit struct{ ctx context.Context; n int }
type deep struct{ next *deep; v *visit }
func newVisit(ctx context.Context, n int) *visit { return &visit{ctx, n} }
func answer(ctx context.Context, v *visit, d *deep) { work(v.n); send(v.ctx, "http://backend/"); send(d.next.next.next.next.v.ctx, "http://backend/") }
func bury(v *visit) *deep { return &deep{next: &deep{next: &deep{next: &deep{next: &deep{v: v}}}}} }
` + repeat(3*caps.Runs, "func Handle#(ctx context.Context) { answer(ctx, newVisit(ctx, #), bury(newVisit(ctx, #))) }\n")
	for _, c := range analyse(t, single(code), analyzers.Config{}).reported(trace.Fault) {
		t.Errorf("%s: %s", c.Category(), c.Message)
	}
}

func TestLongChainOfOneMiddleware(t *testing.T) {
	code := `
func wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}
func Run() {
	var h http.Handler = http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { send(r.Context(), "http://backend/") })
` + repeat(3*caps.Nesting, "h = wrap(h) // #\n") + `(&http.Server{Handler: h, ReadHeaderTimeout: time.Second}).ListenAndServe()
}` + send
	if got := analyse(t, single(code), analyzers.Config{}).account(); got != "unbounded notimeout/context" {
		t.Errorf("got %q, want one call whose context has no deadline", got)
	}
}

// An object's context is made general before any function runs.
func TestManyObjectsThatKeepAContext(t *testing.T) {
	code := busy(2*caps.Particular) + limitedClient + `
type job struct{ Ctx, Other context.Context; N int }
func (j *job) Run(context.Context) { work(j.N); hc.Get("http://backend/") }
var jobs chan func(int, any)
func Start() {
	outer, _ := context.WithCancel(context.Background())
	ctx, _ := context.WithCancel(outer)
` + repeat(2*caps.Runs, "(<-jobs)(0, &job{ctx, ctx, #})\n") + "}"
	if got := analyse(t, single(code), analyzers.Config{}).results["app"].Failures; got != nil {
		t.Error(got)
	}
}
