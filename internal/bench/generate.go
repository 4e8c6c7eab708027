//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// The generated module has about 40,000 lines. Each package calls the one before
// it, as the layers of a service do.
const (
	packages        = 40
	typesPerPackage = 14
)

const packageHeader = `package layer%d

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"sort"
	"strings"
	"time"
%s)
`

// service is code of the usual kinds: a client, a query, a retry, a handler, and
// some that never leads to the network.
const service = `
type Service%[1]d struct {
	client *http.Client
	db     *sql.DB
}

func New%[1]d(db *sql.DB) *Service%[1]d {
	return &Service%[1]d{client: &http.Client{Timeout: 5 * time.Second}, db: db}
}

func (s *Service%[1]d) Fetch(ctx context.Context, url string) (names []string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	resp, err := s.client.Do(req)
	if err != nil {
		return nil, fmt.Errorf("fetching %%s: %%w", url, err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("fetching %%s: %%s", url, resp.Status)
	}
	return names, json.NewDecoder(resp.Body).Decode(&names)
}

func (s *Service%[1]d) Count(ctx context.Context, name string) (n int, err error) {
	for range 3 {
		if err = s.db.QueryRowContext(ctx, "SELECT count(*) FROM t WHERE name = $1", name).Scan(&n); err == nil {
			return n, nil
		}
		time.Sleep(time.Second)
	}
	return 0, err
}

func (s *Service%[1]d) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 10*time.Second)
	defer cancel()
	names, err := %[2]s.Fetch(ctx, r.FormValue("source"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	for _, name := range normalize%[1]d(names) {
		n, err := s.Count(ctx, name)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		fmt.Fprintln(w, name, n)
	}
}

func normalize%[1]d(names []string) []string {
	seen := map[string]bool{}
	var out []string
	for _, name := range names {
		name = strings.ToLower(strings.TrimSpace(name))
		if name == "" || seen[name] {
			continue
		}
		seen[name] = true
		out = append(out, name)
	}
	sort.Strings(out)
	return out
}
`

// generate writes the module that is measured when none is given.
func generate(dir string) error {
	for p := range packages {
		below := ""
		if p > 0 {
			below = fmt.Sprintf("\n\tbelow \"bench/layer%d\"\n", p-1)
		}
		var src strings.Builder
		fmt.Fprintf(&src, packageHeader, p, below)
		for t := range typesPerPackage {
			upstream := "s"
			if p > 0 {
				upstream = fmt.Sprintf("below.New%d(s.db)", t)
			}
			fmt.Fprintf(&src, service, t, upstream)
		}
		pkgDir := filepath.Join(dir, fmt.Sprint("layer", p))
		if err := os.MkdirAll(pkgDir, 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(pkgDir, "layer.go"), []byte(src.String()), 0o666); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module bench\n\ngo 1.26\n"), 0o666)
}
