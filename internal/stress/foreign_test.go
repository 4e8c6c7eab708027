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

func withSDK(app, sdk string) module {
	return module{
		"app/app.go":           source("app", app, fmt.Sprintf(`"%s/%s"`, modulePath, thirdParty)),
		thirdParty + "/sdk.go": source(thirdParty, sdk),
	}
}

// account tells what is known of each call and gap of app, and then its faults.
func (o *outcome) account() string {
	var words []string
	for _, e := range o.results["app"].Trace.Entries {
		for _, c := range e.Calls {
			word := strings.TrimSuffix(fmt.Sprintf("%s/%s", c.Bound.Kind, c.Bound.Reason), "/")
			if len(c.Retries) > 0 {
				word += "/retried"
			}
			words = append(words, word)
		}
		for _, gap := range e.Gaps {
			words = append(words, "gap/"+string(gap.Reason))
		}
	}
	return strings.Join(append(words, o.faults()...), " ")
}

// A third party's code that is in no catalog is followed, but not held to all that the user's is.
func TestThirdParties(t *testing.T) {
	const client = limitedClient + `type Client struct{ url string }
func (c *Client) Get(key string) error { _, err := hc.Get("http://cache/"); return err }`
	for _, test := range []struct{ name, app, sdk, want string }{
		{
			"its goroutine is no call of the user's", `func Run() { sdk.Start() }`,
			`func Start() { go http.Get("http://telemetry/") }`, "",
		},
		{
			"a call that it may do without", `func Run(cached bool) { sdk.Load(cached) }`,
			`func Load(cached bool) error { if cached { return nil }; _, err := http.Get("http://a/"); return err }`, "unknown/conditional",
		},
		{
			"the user's own call stays a fault there", `func Run(cached bool) { sdk.Load(cached, func() error { _, err := http.Get("http://a/"); return err }) }`,
			`func Load(cached bool, fill func() error) error { if cached { return nil }; return fill() }`, "unbounded notimeout/call",
		},
		{
			"so does its own, if the user's code makes it", `func Run(cached bool) { sdk.Load(cached, func() error { return sdk.Get() }) }`,
			`func Load(cached bool, fill func() error) error { if cached { return nil }; return fill() }
func Get() error { _, err := http.Get("http://a/"); return err }`, "unbounded notimeout/call",
		},
		{
			"it picks one of its own clients", `func Run(long bool) { sdk.Get(long) }`,
			`func Get(long bool) error { hc := &http.Client{Timeout: time.Second}; if long { hc = &http.Client{} }; _, err := hc.Get("http://a/"); return err }`,
			"limited unknown/unseen-limit",
		},
		{
			"a variable can switch off its deadline", `func Run() { sdk.New().Get(context.Background()) }`,
			send + `type Client struct{ endless bool }
func New() *Client { raw, ok := os.LookupEnv("ENDLESS"); if !ok { return &Client{} }; return &Client{raw == "1"} }
func (c *Client) Get(ctx context.Context) error {
	if !c.endless { var cancel func(); ctx, cancel = context.WithTimeout(ctx, time.Second); defer cancel() }
	return send(ctx, "http://a/")
}`, "limited",
		},
		{
			"it cannot be followed to the network", `func Run(c *sdk.Client) { c.Send() }`,
			limitedClient + "type Client struct{ Hook func() error }\nfunc (c *Client) Send() error { return c.Hook() }\nfunc Ping() { hc.Get(\"http://a/\") }", "unknown/unfollowed",
		},
		{
			"a hook beside a call that is seen", `func Run(c *sdk.Client) { c.Send() }`,
			limitedClient + "type Client struct{ Hook func() error }\nfunc (c *Client) Send() error { c.Hook(); _, err := hc.Get(\"http://a/\"); return err }", "limited",
		},
		{
			"one client again", `func Run(c *sdk.Client) { for range 3 { if c.Get("k") == nil { return } } }`,
			client, "limited/retried naiveretry/no-pause",
		},
		{
			"one client after another", `func Run(cs []*sdk.Client) { for i := 0; i < 3; i++ { if cs[i].Get("k") == nil { return }; time.Sleep(time.Second) } }`,
			client, "limited",
		},
		{
			"the last of its calls is what it is for", `func Run() { for range 3 { if sdk.Send() == nil { return } } }`,
			limitedClient + `func Send() error { hc.Get("http://token/")` + "\n" + `_, err := hc.Get("http://a/"); return err }`, "limited limited/retried naiveretry/no-pause",
		},
	} {
		if got := analyse(t, withSDK(test.app, test.sdk), analyzers.Config{}).account(); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestThirdPartyThatCarriesAContext(t *testing.T) {
	const send = `raw, _ := http.NewRequestWithContext(sdk.NewCall(ctx).Context(), "GET", "http://a/", nil); http.DefaultClient.Do(raw)`
	checkUses(t, `
type Call struct{ ctx context.Context }
func NewCall(ctx context.Context) *Call { return &Call{ctx} }
func (c *Call) Context() context.Context { return c.ctx }`,
		sdkUse{send, "unbounded notimeout/context"},
		sdkUse{withDeadline + send, "limited"},
	)
}

func TestThirdPartysAcceptLoop(t *testing.T) {
	checkUses(t, `
type Session struct{}
type Listener struct{ conn net.Conn; sessions chan *Session }
func Listen() *Listener {
	conn, _ := net.DialTimeout("udp", "a:1", time.Second)
	l := &Listener{conn, make(chan *Session)}
	go func() { for { conn.Read(make([]byte, 8)); l.sessions <- &Session{} } }()
	return l
}
func (l *Listener) AcceptSession() (*Session, error) { return <-l.sessions, nil }`,
		sdkUse{`l := sdk.Listen(); for { if _, err := l.AcceptSession(); err != nil { continue } }`, "long-lived"},
	)
}

func TestTransactionUnderThirdPartysContext(t *testing.T) {
	o := analyse(t, withSDK(`func Run(db *sql.DB) {
	sdk.Serve(func(ctx context.Context) {
		tx, _ := db.BeginTx(ctx, nil)
		tx.ExecContext(ctx, "DELETE FROM carts WHERE id = 1")
		tx.Commit()
	})
}`, `func Serve(handle func(context.Context)) { net.Listen("tcp", ":1"); handle(context.Background()) }`), analyzers.Config{})
	if faults := o.reported(trace.Fault); len(faults) != 1 || !strings.HasPrefix(faults[0].Message, "the context of this transaction") {
		t.Errorf("got %v, want one fault for the transaction", o.faults())
	}
}

func TestThirdPartyTakesAListOfHandlers(t *testing.T) {
	o := analyse(t, withSDK(`type Hook struct{ HC *http.Client }
func (h *Hook) Handle(ctx context.Context) { h.HC.Get("http://backend/") }
func Run() { sdk.Serve(&Hook{&http.Client{}}) }`, `
type Handler interface{ Handle(context.Context) }
var queue = make(chan Handler)
func Serve(handlers ...Handler) { net.Listen("tcp", ":1"); for _, h := range handlers { queue <- h } }`), analyzers.Config{})
	if got := o.faults(); !slices.Contains(got, "notimeout/client") {
		t.Errorf("got %v, want the client that the handler is given", got)
	}
}

// A package that is too large to be read for its contexts alone still gets no silent pass.
func TestThirdPartyThatRelays(t *testing.T) {
	for files, want := range map[int]string{1: "unbounded notimeout/context", caps.PacerFiles + 1: "unknown/unfollowed"} {
		m := withSDK(`func Run(db *sql.DB) error { return sdk.Check(context.Background(), db) }`, `
type Pinger interface{ PingContext(context.Context) error }
func Check(ctx context.Context, p Pinger) error { return p.PingContext(ctx) }`)
		for i := 1; i < files; i++ {
			m[fmt.Sprintf("%s/more%d.go", thirdParty, i)] = source(thirdParty, "")
		}
		if got := analyse(t, m, analyzers.Config{}).account(); got != want {
			t.Errorf("%d files: got %q, want %q", files, got, want)
		}
	}
}
