package stress

import (
	"bytes"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/resilint/resilint/analyzers"
)

const store = `
type Store struct {
	client *http.Client
	hits   int
}

func New() *Store { return &Store{client: &http.Client{Timeout: 2 * time.Second}} }

func Checksum(data []byte) string {
	sum := 7
	for _, b := range data {
		sum = sum*31 + int(b)
	}
	return strconv.Itoa(sum)
}

func (s *Store) Load(ctx context.Context, key string) (err error) {
	log.Println("loading", key)
	width := len(key) * 2
	log.Printf("%*s", width, key)
	for attempt := range 3 {
		if err = s.get(ctx, key); err == nil {
			return nil
		}
		log.Println("attempt", attempt, "failed")
		time.Sleep(time.Second)
	}
	return err
}

func (s *Store) get(ctx context.Context, key string) error {
	// The key is not escaped.
	req, err := http.NewRequestWithContext(ctx, "GET", "http://backend/"+key, nil)
	if err != nil {
		return fmt.Errorf("bad key: %w", err)
	}
	resp, err := s.client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func describe(n int) string {
	return strconv.Itoa(n)
}
`

func withStore(decls string) module {
	return module{
		"store/store.go": source("store", decls),
		"app/app.go":     source("app", `func Run(ctx context.Context) error { return store.New().Load(ctx, "k") }`, `"`+modulePath+`/store"`),
	}
}

// A fact holds the line and column of what its summaries do, so the harmless edits
// here move none of that.
func TestFactAfterEdit(t *testing.T) {
	before := analyse(t, withStore(store), analyzers.Config{})
	for _, test := range []struct {
		name, old, new string
		matters        bool
	}{
		{"log message", `"loading"`, `"about to load"`, false},
		{"log arguments", `"attempt", attempt, "failed"`, `"attempt", attempt+1, "of", 3, "failed:", err`, false},
		{"log function", `log.Println("loading", key)`, `log.Printf("loading %q", key)`, false},
		{"computation for a log", "len(key) * 2", "len(key)*len(key) + 40", false},
		{"pure function", "sum*31 + int(b)", "(sum<<5 ^ int(b)) % 65521", false},
		{"renamed local", "width", "columns", false},
		{"renamed local in a call", "req", "out", false},
		{"comment", "is not escaped", "goes into the path as it is", false},
		{"unexported function", "return strconv.Itoa(n)", "n++\nreturn strconv.Itoa(n) + \" items\"", false},

		{"timeout", "2 * time.Second", "4 * time.Second", true},
		{"attempts", "range 3", "range 5", true},
		{"pause", "Sleep(time.Second)", "Sleep(time.Minute)", true},
		{"method", `"GET"`, `"PUT"`, true},
		{"wrapping", "%w", "%v", true},
		{"context", "s.get(ctx, key)", "s.get(context.TODO(), key)", true},
		{"directive", "// The key is not escaped.", "//resilint:ignore notimeout the caller sets one", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			if !strings.Contains(store, test.old) {
				t.Fatalf("no %s to edit", test.old)
			}
			after := analyse(t, withStore(strings.ReplaceAll(store, test.old, test.new)), analyzers.Config{})
			for _, dir := range []string{"store", "app"} {
				if changed := !bytes.Equal(before.facts[dir], after.facts[dir]); changed != test.matters {
					t.Errorf("the fact of %s changed: %t, want %t", dir, changed, test.matters)
				}
			}
		})
	}
}

func TestFactIgnoresTestFiles(t *testing.T) {
	const variable = "var Shared = &http.Client{}\nfunc Ping() { Shared.Get(\"http://backend/\") }\n"
	want := analyse(t, withStore(store+variable), analyzers.Config{}).facts["store"]
	for name, decls := range map[string]string{
		"faulty function":  `func Probe() { http.Get("http://backend/") }`,
		"caller":           `func load() { New().Load(context.Background(), "k") }`,
		"field writer":     `func (s *Store) reset() { s.client = &http.Client{} }`,
		"exported method":  `func (s *Store) Client() *http.Client { return s.client }`,
		"variable writer":  `func init() { Shared.Timeout = time.Second }`,
		"initializer":      `var Fake = &Store{client: http.DefaultClient}`,
		"library variable": `func init() { http.DefaultClient.Timeout = time.Second }`,
		"network import":   `func open(db *sql.DB) { db.Ping() }`,
		"directive":        "//resilint:ignore notimeout a test server\nfunc probe() { http.Get(\"http://backend/\") }",
	} {
		t.Run(name, func(t *testing.T) {
			// File names decide the order of initialization.
			for _, file := range []string{"store/a_test.go", "store/z_test.go"} {
				for _, tests := range []bool{false, true} {
					m := withStore(store + variable)
					m[file] = source("store", decls)
					if got := analyse(t, m, analyzers.Config{Tests: tests}).facts["store"]; !bytes.Equal(got, want) {
						t.Errorf("%s changes the fact (Tests: %t)", file, tests)
					}
				}
			}
		})
	}
}

func TestSameFromRunToRun(t *testing.T) {
	m := withStore(store)
	for _, p := range pool {
		dir := strings.ReplaceAll(p.name, " ", "")
		m[dir+"/p.go"] = source(dir, p.decls)
	}
	messages := func(o *outcome) (all []string) {
		for _, dir := range slices.Sorted(maps.Keys(o.results)) {
			for _, c := range o.results[dir].Checks {
				all = append(all, c.Place.Key()+" "+c.Category()+" "+c.Message)
			}
		}
		return all
	}
	first := analyse(t, m, analyzers.Config{})
	for range 5 {
		again := analyse(t, m, analyzers.Config{})
		for dir, fact := range first.facts {
			if !bytes.Equal(again.facts[dir], fact) {
				t.Errorf("the fact of %s differs", dir)
			}
		}
		if got, want := messages(again), messages(first); !slices.Equal(got, want) {
			t.Fatalf("the checks differ:\n%q\n%q", got, want)
		}
	}
}

func TestStatusCodesLeadToNoNetwork(t *testing.T) {
	for code, want := range map[string]bool{
		`func Name() string { host, _, _ := net.SplitHostPort("a:1"); return host + http.StatusText(http.StatusOK) }`: false,
		`func Name() string { http.Get("http://backend/"); return "" }`:                                               true,
		`func Name(r ...*http.Request) string { return "" }`:                                                          true,
	} {
		o := analyse(t, module{
			"lib/lib.go": source("lib", code),
			"app/app.go": source("app", "func Run(f func(string) error) { f(lib.Name()) }", `"`+modulePath+`/lib"`),
		}, analyzers.Config{})
		if surveyed := o.results["app"].Trace.Duties != nil; surveyed != want {
			t.Errorf("%s: its importer is surveyed: %t, want %t", code, surveyed, want)
		}
	}
}
