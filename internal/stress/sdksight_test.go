package stress

import (
	"strings"
	"testing"

	"github.com/resilint/resilint/analyzers"
	"github.com/resilint/resilint/internal/engine/caps"
)

// These tests are about what an SDK's source does not show at once.

func TestSDKLimitFromEnvironment(t *testing.T) {
	checkUses(t, `
type Config struct{ Timeout time.Duration }
type Client struct{ timeout time.Duration }
func parse(s string) (time.Duration, bool) {
	if d, err := time.ParseDuration(s); err == nil { return d, true }
	if n, err := strconv.Atoi(s); err == nil { return time.Duration(n) * time.Second, true }
	if f, err := strconv.ParseFloat(s, 64); err == nil { return time.Duration(f * float64(time.Second)), true }
	return 0, false
}
func New(cfg Config) *Client {
	timeout := cfg.Timeout
	if s, ok := os.LookupEnv("SDK_TIMEOUT"); ok && s != "" {
		if d, ok := parse(s); ok { timeout = d }
	}
	return &Client{timeout}
}
func (c *Client) Get(ctx context.Context) error {
	if c.timeout > 0 { var cancel func(); ctx, cancel = context.WithTimeout(ctx, c.timeout); defer cancel() }
	raw, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	_, err := http.DefaultClient.Do(raw)
	return err
}`,
		sdkUse{`sdk.New(sdk.Config{}).Get(ctx)`, "unbounded notimeout/context"},
		sdkUse{`sdk.New(sdk.Config{Timeout: time.Second}).Get(ctx)`, "limited"},
		sdkUse{`d, _ := time.ParseDuration(os.Getenv("LIMIT")); sdk.New(sdk.Config{Timeout: d}).Get(ctx)`, "limited"},
	)
}

func TestSDKBinaryHandshake(t *testing.T) {
	checkUses(t, `
func Get(limit time.Duration) error {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second)
	conn.SetDeadline(time.Now().Add(time.Second))
	version := make([]byte, 4)
	if io.ReadFull(conn, version); version[3] != 5 { return errors.New("another version") }
	if conn.SetDeadline(time.Time{}); limit > 0 { conn.SetDeadline(time.Now().Add(limit)) }
	var head [2]byte
	if conn.SetReadDeadline(time.Now().Add(time.Second)); true { conn.Read(head[:]) }
	if head[0] == 0 { return errors.New("not ready") }
	_, err := conn.Write(nil)
	return err
}`,
		sdkUse{`sdk.Get(0)`, "limited unbounded notimeout/connection"},
		sdkUse{`sdk.Get(time.Second)`, "limited"},
	)
}

func TestSDKLostAfterDial(t *testing.T) {
	checkUses(t, `
type session interface{ run(context.Context) error }
type wire struct{ conn net.Conn }
func (w *wire) run(context.Context) error { _, err := w.conn.Read(nil); return err }
type Client struct{ Idle chan session }
func (c *Client) Query(ctx context.Context) error {
	conn, _ := net.DialTimeout("tcp", "a:1", time.Second)
	c.Idle <- &wire{conn}
	select { case s := <-c.Idle: return s.run(ctx); default: return io.EOF }
}`,
		// The dial's limit says nothing of the query.
		sdkUse{`new(sdk.Client).Query(ctx)`, "limited unknown/unfollowed"},
		sdkUse{withDeadline + `new(sdk.Client).Query(ctx)`, "limited"},
	)
}

func TestSDKLocalInterface(t *testing.T) {
	checkUses(t, `
type Parser interface{ Parse([]byte) error }
type Source interface{ Load(string) error }
type Plugin interface{ Start(string) error }
type Text struct{}
func (Text) Parse(b []byte) error { return json.Unmarshal(b, new(any)) }
type Web struct{}
func (Web) Load(url string) error { _, err := http.Get(url); return err }
var registry sync.Map
func Parse(b []byte) error { p, _ := registry.Load("parser"); return p.(Parser).Parse(b) }
func Load(url string) error { s, _ := registry.Load("source"); return s.(Source).Load(url) }
func Start(name string) error { p, _ := registry.Load("plugin"); return p.(Plugin).Start(name) }`,
		sdkUse{`sdk.Parse(nil)`, ""},
		sdkUse{`sdk.Load("a")`, "unknown/unfollowed"},
		// With no implementation in sight, it may be anything.
		sdkUse{`sdk.Start("a")`, "unknown/unfollowed"},
	)
}

func TestSDKTransportBehindChannel(t *testing.T) {
	checkUses(t, `
type Client struct{ overHTTP bool; queue chan chan error }
func New(url string) *Client { return &Client{strings.HasPrefix(url, "http"), make(chan chan error)} }
func (c *Client) Get(ctx context.Context) error {
	if c.overHTTP {
		raw, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
		_, err := http.DefaultClient.Do(raw)
		return err
	}
	reply := make(chan error)
	c.queue <- reply
	return <-reply
}`,
		sdkUse{`sdk.New(os.Getenv("URL")).Get(ctx)`, "unbounded notimeout/context"},
	)
}

func TestSDKLostSetting(t *testing.T) {
	checkUses(t, `
type Options struct{ Timeout *time.Duration; Total time.Duration }
func clone(o Options) (c Options) { data, _ := json.Marshal(o); json.Unmarshal(data, &c); return c }
func send(ctx context.Context, hc *http.Client) error { raw, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil); _, err := hc.Do(raw); return err }
func Direct(ctx context.Context, o Options) error {
	if o.Timeout != nil && *o.Timeout > 0 { var cancel func(); ctx, cancel = context.WithTimeout(ctx, *o.Timeout); defer cancel() }
	return send(ctx, http.DefaultClient)
}
func Cloned(ctx context.Context, o Options) error { return Direct(ctx, clone(o)) }
func ByClient(ctx context.Context, o Options) error { return send(ctx, &http.Client{Timeout: clone(o).Total}) }
func Always(ctx context.Context, o Options) error {
	ctx, cancel := context.WithTimeout(ctx, clone(o).Total); defer cancel()
	return send(ctx, http.DefaultClient)
}`,
		sdkUse{`sdk.Direct(ctx, sdk.Options{})`, "unbounded notimeout/context"},
		sdkUse{`var o sdk.Options; json.NewDecoder(os.Stdin).Decode(&o); sdk.Direct(ctx, o)`, "limited"},
		sdkUse{`sdk.Cloned(ctx, sdk.Options{})`, "unknown/unseen-limit"},
		sdkUse{withDeadline + `sdk.Cloned(ctx, sdk.Options{})`, "limited"},
		sdkUse{`sdk.ByClient(ctx, sdk.Options{})`, "unknown/unseen-limit"},
		sdkUse{`sdk.Always(ctx, sdk.Options{})`, "limited"},
	)
}

func TestSDKReplyInParts(t *testing.T) {
	checkUses(t, `
type Client struct{ conn net.Conn }
func Dial() *Client { conn, _ := net.DialTimeout("tcp", "a:1", time.Second); return &Client{conn} }
func (c *Client) ask() { c.conn.SetWriteDeadline(time.Now().Add(time.Second)); c.conn.Write(nil) }
func (c *Client) Query() error { c.ask(); for { if n, err := c.conn.Read(nil); err != nil || n == 0 { return err } } }
func (c *Client) Watch(f func()) error { c.ask(); for { if _, err := c.conn.Read(nil); err != nil { return err }; f() } }`,
		sdkUse{`sdk.Dial().Query()`, "limited unknown/managed"},
		sdkUse{`sdk.Dial().Watch(func() {})`, "limited long-lived"},
	)
}

func TestContextOfUnreadType(t *testing.T) {
	checkUses(t, `type Span struct{ context.Context }`,
		sdkUse{`raw, _ := http.NewRequestWithContext(&sdk.Span{Context: ctx}, "GET", "http://a/", nil); http.DefaultClient.Do(raw)`, "unknown/unseen-limit"},
	)
}

func TestDefaultDeadline(t *testing.T) {
	const unseen = `var held sync.Map; v, _ := held.Load(1); ctx = v.(context.Context); `
	checkUses(t, `
func get(ctx context.Context) error { raw, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil); _, err := http.DefaultClient.Do(raw); return err }
func Get(ctx context.Context, limit time.Duration) error {
	ctx = context.WithValue(ctx, 1, 2)
	if _, ok := ctx.Deadline(); !ok && limit != 0 { var cancel func(); ctx, cancel = context.WithTimeout(ctx, limit); defer cancel() }
	return get(ctx)
}
func Warn(ctx context.Context) error { if _, ok := ctx.Deadline(); !ok { os.Remove("a") }; return get(ctx) }
func Insist(ctx context.Context) error { if _, ok := ctx.Deadline(); !ok { return errors.New("no deadline") }; return get(ctx) }`,
		sdkUse{unseen + `sdk.Get(ctx, time.Second)`, "limited"},
		sdkUse{unseen + `sdk.Get(ctx, 0)`, "unknown/unseen-limit"},
		sdkUse{unseen + `limit := time.Second; if rand.Int() > 1 { limit = 0 }; sdk.Get(ctx, limit)`, "unknown/unseen-limit"},
		sdkUse{unseen + `sdk.Warn(ctx)`, "unknown/unseen-limit"},
		sdkUse{unseen + `sdk.Insist(ctx)`, "limited"},
	)
}

// What a field holds is found by running its writer, with little fuel.
func TestFieldFromCostlyConstructor(t *testing.T) {
	sdk := `
type Client struct{ HTTP *http.Client; Waits [2]time.Duration }
func (c *Client) prepare() {` + strings.Repeat("c.Waits[0] += c.Waits[1]\n", caps.Writer/4) + `}
func (c *Client) connect(f func()) { f(); c.HTTP = &http.Client{Timeout: time.Second} }
func New() *Client { c := new(Client); c.prepare(); c.connect(func() {}); return c }
func (c *Client) Get() error { _, err := c.HTTP.Get("http://a/"); return err }`
	const app = `
type Shop struct{ client *sdk.Client }
func Open() *Shop { return &Shop{sdk.New()} }
func (s *Shop) Get() error { return s.client.Get() }`
	if got := analyse(t, withSDK(app, sdk), analyzers.Config{}).account(); got != "limited" {
		t.Errorf("got %q, want a limited call", got)
	}
}

func TestSDKUnseenInterceptor(t *testing.T) {
	checkUses(t, `
type Querier func(context.Context) error
var Interceptors sync.Map
func Get(ctx context.Context) error {
	query := Querier(func(ctx context.Context) error {
		raw, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
		_, err := http.DefaultClient.Do(raw)
		return err
	})
	if wrap, ok := Interceptors.Load("get"); ok { query = wrap.(func(Querier) Querier)(query) }
	return query(ctx)
}`,
		sdkUse{`sdk.Get(ctx)`, "unbounded notimeout/context"},
	)
}

func TestSDKServer(t *testing.T) {
	checkUses(t, `
type Hook interface{ Start(context.Context) error }
func Run(ctx context.Context, hook Hook) error { hook.Start(ctx); return (&http.Server{ReadHeaderTimeout: time.Second}).ListenAndServe() }`,
		sdkUse{`sdk.Run(ctx, nil)`, ""},
	)
}

// What a networked package does with its own data is no call, however it dispatches.
func TestSDKCodec(t *testing.T) {
	checkUses(t, `
type Record interface{ pack() ([]byte, error) }
type Private interface{ Pack() ([]byte, error) }
type private struct{ data Private }
func (p private) pack() ([]byte, error) { return p.data.Pack() }
func Wrap(data Private) Record { return private{data} }
func Encode(records []Record) error {
	for _, r := range records { if _, err := r.pack(); err != nil { return io.EOF } }
	return nil
}
func Send() error { _, err := net.DialTimeout("tcp", "a:1", time.Second); return err }`,
		sdkUse{`var in []sdk.Record; json.Unmarshal(nil, &in); sdk.Encode(in); sdk.Send()`, "limited"},
	)
}

// A hook that only parses, and a logger, hide no request. One that a function in sight can fetch for does.
func TestSDKHooksThatStayLocal(t *testing.T) {
	checkUses(t, `
type Logger interface{ Printf(string, ...any) }
type Client struct {
	Logs    map[string]Logger
	Parsers map[string]func(string) (map[string]string, error)
	Loaders map[string]func(string) ([]byte, error)
}
func Download(url string) ([]byte, error) { _, err := http.Get(url); return nil, err }
func (c *Client) Parse(s string) error { c.Logs[s].Printf("%s", s); _, err := c.Parsers[s](s); return err }
func (c *Client) Load(s string) error { _, err := c.Loaders[s](s); return err }`,
		sdkUse{`new(sdk.Client).Parse("a")`, ""},
		sdkUse{`new(sdk.Client).Load("a")`, "unknown/unfollowed"},
	)
}

// The survey cannot tell the two paths apart, and must still come to what follows.
func TestSDKThatSeemsToPanic(t *testing.T) {
	checkUses(t, `
type Router struct{ taken bool }
func New() *Router { return &Router{} }
func (r *Router) ServeHTTP(w http.ResponseWriter, req *http.Request) { http.Get("http://a/") }
func (r *Router) Handle(path string) {
	if r.taken { panic("two handlers for " + path) }
	r.taken = true
}`,
		sdkUse{`r := sdk.New(); client := &http.Client{}; r.Handle("/a"); r.Handle("/b"); go func() { client.Get("http://a/") }()`, "unbounded notimeout/client"},
	)
}

func TestSDKMirrorsADatabase(t *testing.T) {
	checkUses(t, `
type DBTX interface { ExecContext(context.Context, string, ...any) (sql.Result, error) }
var Default DBTX
func Purge(ctx context.Context) error { _, err := Default.ExecContext(ctx, "DELETE FROM carts"); return err }
func Open() (*sql.DB, error) { db, _ := sql.Open("mysql", ""); return db, db.Ping() }`,
		sdkUse{withDeadline + `sdk.Purge(ctx)`, "limited"},
	)
}

// Each of 2^24 paths loses a request, and waits on a channel and a context of its own.
func TestSDKWithManyPathsToAWait(t *testing.T) {
	checkUses(t, `
type Sender interface{ Send(string) error }
type Remote struct{}
func (Remote) Send(s string) error { _, err := http.Get(s); return err }
type Client struct{ Out Sender; Life func() context.Context }
func (c *Client) Call() error { return c.f0() }
`+repeat(24, "func (c *Client) f#() error { c.f@(); return c.f@() }\n")+`
func (c *Client) f24() error {
	reply := make(chan error)
	c.Out.Send("http://a/")
	select { case <-c.Life().Done(): return nil; case err := <-reply: return err }
}`,
		sdkUse{`var c sdk.Client; json.Unmarshal(nil, &c); c.Call()`, "unknown/unfollowed"},
	)
}

func TestSDKMarshaler(t *testing.T) {
	checkUses(t, `
type Pinger interface{ Ping() ([]byte, error) }
type Message struct{ Part Pinger }
func (m Message) MarshalJSON() ([]byte, error) { return m.Part.Ping() }
func Send() error { _, err := http.Get("http://a/"); return err }`,
		sdkUse{`var m sdk.Message; json.Unmarshal(nil, &m); m.MarshalJSON()`, ""},
	)
}

func TestSDKLostInItsOwnGoroutine(t *testing.T) {
	checkUses(t, `
type Sink struct{ Flush func(context.Context) error }
func (s *Sink) Dial() { net.Dial("tcp", "a:1") }
func (s *Sink) Start(ctx context.Context) error { go s.Flush(ctx); return nil }
func (s *Sink) Drain(ctx context.Context) error {
	var wg sync.WaitGroup
	wg.Go(func() { s.Flush(ctx) })
	wg.Wait()
	return nil
}`,
		sdkUse{`(<-make(chan *sdk.Sink)).Start(ctx)`, ""},
		sdkUse{`(<-make(chan *sdk.Sink)).Drain(ctx)`, "unknown/unfollowed"},
	)
}

func TestSDKWrapsTheResponseWriter(t *testing.T) {
	checkUses(t, `
type saver struct{ http.ResponseWriter }
func save() { (&http.Client{Timeout: time.Second}).Get("http://sessions/") }
func (s *saver) WriteHeader(code int) { http.Get("http://sessions/"); s.ResponseWriter.WriteHeader(code) }
func Wrap(w http.ResponseWriter) http.ResponseWriter { save(); return &saver{w} }`,
		sdkUse{`sdk.Wrap(<-make(chan http.ResponseWriter)).WriteHeader(200)`, "limited"},
	)
}
