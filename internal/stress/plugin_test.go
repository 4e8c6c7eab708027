package stress

import (
	"fmt"
	"slices"
	"testing"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/trace"
)

// backends has two implementations, of which only one needs a deadline from its caller.
const backends = `
type Store interface{ Get(ctx context.Context) error }
type remote struct{ hc *http.Client }
func (r *remote) Get(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, "GET", "http://backend/", nil)
	_, err := r.hc.Do(req)
	return err
}
type memory struct{}
func (memory) Get(context.Context) error { return nil }
`

// checkPlugins analyses a program, which ends in a call with no limit if its backend is followed.
func checkPlugins(t *testing.T, store, main string) {
	t.Helper()
	o := analyse(t, module{
		"store/store.go": source("store", backends+store),
		"app/app.go":     source("main", main, fmt.Sprintf(`"%s/store"`, modulePath)),
	}, analyzers.Config{})
	if got := o.faults(); !slices.Equal(got, []string{"notimeout/client"}) {
		t.Errorf("got %v, want the client without a timeout; the calls are %q", got, o.account())
	}
}

func TestLargeFactory(t *testing.T) {
	checkPlugins(t, `
func Choose(kind int, hc *http.Client) Store {
`+repeat(caps.Plain, "if kind == # { return memory{} }\n")+`return &remote{hc}
}`, `func main() { store.Choose(len(os.Args), &http.Client{}).Get(context.Background()) }`)
}

func TestLargeConstructor(t *testing.T) {
	checkPlugins(t, `
type Service struct{ HC *http.Client; size int }
func New(kind int, hc *http.Client) *Service {
`+repeat(caps.Plain, "if kind == # { kind *= # }\n")+`return &Service{hc, kind}
}
func (s *Service) Get(ctx context.Context) error { return (&remote{s.HC}).Get(ctx) }`,
		`func main() { store.New(len(os.Args), &http.Client{}).Get(context.Background()) }`)
}

func TestBackendThatSettingsOpen(t *testing.T) {
	checkPlugins(t, `
type Opener interface{ Open(hc *http.Client) (Store, error) }
type Remote struct{}
func (*Remote) Open(hc *http.Client) (Store, error) { return &remote{hc}, nil }
type Memory struct{}
func (*Memory) Open(*http.Client) (Store, error) { return memory{}, nil }`, `
func main() {
	var settings struct{ Storage store.Opener }
	json.NewDecoder(os.Stdin).Decode(&settings)
	if s, err := settings.Storage.Open(&http.Client{}); err == nil { s.Get(context.Background()) }
}`)
}

func TestDecodingIntoOneOfSeveralTypes(t *testing.T) {
	checkPlugins(t, `
type Opener interface{ Open(hc *http.Client) Store }
type Remote struct{ Host string }
func (r *Remote) Open(hc *http.Client) Store {
	if r.Host == "" { return memory{} }
	return &remote{hc}
}
type Memory struct{}
func (*Memory) Open(*http.Client) Store { return memory{} }`, `
func main() {
	var settings store.Opener = &store.Remote{}
	if len(os.Args) > 1 { settings = &store.Memory{} }
	json.NewDecoder(os.Stdin).Decode(settings)
	settings.Open(&http.Client{}).Get(context.Background())
}`)
}

func TestRequestThatAGeneralRunFillsIn(t *testing.T) {
	checkPlugins(t, busy(caps.Particular/2)+`
func Bind(n int, into any) { work(n); json.NewDecoder(os.Stdin).Decode(into) }
type Request struct{ Kind string }
func (r *Request) Check() error { if r.Kind == "" { return io.EOF }; return nil }
func Review(ctx context.Context, hc *http.Client, r *Request) { if r.Kind == "approve" { (&remote{hc}).Get(ctx) } }`, `
func main() {
`+repeat(callers, "store.Bind(#, &store.Request{})\n")+`
	last := &store.Request{}
	store.Bind(-1, last)
	store.Review(context.Background(), &http.Client{}, last)
}`)
}

func TestThirdPartyThatRunsServers(t *testing.T) {
	o := analyse(t, module{
		thirdParty + "/sdk.go": source(thirdParty, `
type Server interface{ Start() error }
func Run(servers ...Server) {
	for _, s := range servers { go s.Start() }
	quit := make(chan os.Signal, 1)
	signal.Notify(quit)
	<-quit
}`, `"os/signal"`),
		"store/store.go": source("store", `
type Poller struct{ HC *http.Client }
func (p Poller) Start() error { _, err := p.HC.Get("http://backend/"); return err }`),
		"app/app.go": source("main", `func main() { sdk.Run(store.Poller{HC: &http.Client{}}) }`,
			fmt.Sprintf(`"%s/store"`, modulePath), fmt.Sprintf(`"%s/%s"`, modulePath, thirdParty)),
	}, analyzers.Config{})
	if entries := o.results["app"].Trace.Entries; len(entries) != 1 || entries[0].Kind != trace.EntryWorker {
		t.Errorf("got %d entries with the calls %q, want the runner's goroutine", len(entries), o.account())
	}
}
