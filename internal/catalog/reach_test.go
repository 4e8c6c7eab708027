package catalog_test

import (
	"go/types"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/resilint/resilint/internal/catalog"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/engine/lower"
)

var listing = catalog.New(catalog.Input{Summarised: func(string) bool { return false }, Version: func(string) string { return "" }})

// sources are the libraries whose source TestReach reads. Of a library's packages, it
// reads those that the named ones import. See callGraph for wire.
var sources = []struct{ root, packages, wire string }{
	{"net", "net net/http net/http/httputil net/rpc net/rpc/jsonrpc net/smtp net/textproto", `net:netFD\.(dial|accept|[rR]ead|[wW]rite).*|net:Resolver.lookup.*|textproto:(Reader.readLineSlice|Writer.PrintfLine)|rpc:Client.send`},
	{"crypto/tls", "crypto/tls", ""},
	{"database/sql", "database/sql", `:(ctxDriver.*|DB.conn|Tx.Commit|Tx.rollback|Rows.nextLocked)$`},
	{"github.com/jmoiron/sqlx", ".", ""},
	{"github.com/lib/pq", ".", ""},
	{"github.com/go-sql-driver/mysql", ".", ""},
	{"github.com/jackc/pgx/v5", "./pgxpool ./stdlib", `pgproto3:Frontend\.(Flush|Receive)$`},
	{"gorm.io/gorm", ". ./callbacks ./migrator", `gorm:processor.Execute`},
	{"github.com/jinzhu/gorm", ".", `gorm:Scope.callCallbacks`},
	{"github.com/Masterminds/squirrel", ".", ""},
	{"github.com/coreos/go-oidc/v3", "./oidc", ""},
	{"github.com/redis/go-redis/v9", ".", `pool:Conn.With(Reader|Writer)$`},
	{"github.com/redis/rueidis", ".", `:pipe.(Do|DoMulti|DoCache|DoMultiCache|DoStream|DoMultiStream|Receive)$`},
	{"github.com/uptrace/bun", ".", ""},
	{"go.mongodb.org/mongo-driver/v2", "./mongo", ""},
	{"github.com/nats-io/nats.go", ". ./jetstream ./micro", `:(natsWriter.flush|natsReader.Read|Subscription.(nextMsgWithContext|NextMsg)|Conn.FlushTimeout)$`},
	{"github.com/segmentio/kafka-go", ". ./sasl/plain ./topics", `:(Writer.WriteMessages|Reader.(FetchMessage|CommitMessages)|Conn.(do|waitResponse)|async.await)$`},
	{"github.com/rabbitmq/amqp091-go", ".", `:(Connection.(send|sendUnflushed)|DeferredConfirmation.Wait.*)$`},
	{"golang.org/x/crypto/ssh", ". ./agent ./knownhosts", `:(transport.(read|write)Packet|exchangeVersions|buffer.Read|Session.Wait|client.callRaw)$`},
	{"golang.org/x/oauth2", ". ./clientcredentials ./jwt", ""},
	{"github.com/gorilla/websocket", ".", `:Conn.read$`},
	{"github.com/go-resty/resty/v2", ".", ""},
	{"github.com/hashicorp/go-retryablehttp", ".", ""},
	{"github.com/valyala/fasthttp", ".", `:(HostClient.do|pipelineConnClient.Do.*)$`},
	{"google.golang.org/grpc", ".", `:(newClientStream|ClientConn.WaitForStateChange|clientStream.withRetry)$`},
	{"connectrpc.com/connect", ".", `:duplexHTTPCall.(Send|Read)$`},
	{"github.com/uptrace/bun/driver/pgdriver", ".", `:(Conn.write|readMessageType)$`},
	{"github.com/aws/aws-sdk-go-v2", "./config ./service/sqs", `:Client.invokeOperation$`},
	{"k8s.io/client-go", "./kubernetes/typed/core/v1 ./dynamic ./discovery ./restmapper ./scale ./tools/leaderelection ./tools/pager ./tools/watch ./tools/record ./tools/clientcmd", ""},
}

// TestReach finds the exported functions of each library that can reach the network,
// and fails on one that would be passed over in silence. Each needs a row that
// performs an operation, the row unlisted, or a reason in testdata/silent.txt.
func TestReach(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads the source of the libraries")
	}
	excuses, ran := readExcuses(t), 0
	for _, source := range sources {
		t.Run(strings.ReplaceAll(source.root, "/", "_"), func(t *testing.T) {
			ran++
			g := &callGraph{packages: loadLibrary(t, source.root, source.packages), talks: talks}
			if source.wire != "" {
				g.wire = regexp.MustCompile(source.wire)
			}
			g.solve()
			reaching, unknown := exportedReach(g), 0
			if len(reaching) == 0 {
				t.Fatal("nothing reaches the network, so the call graph is broken")
			}
			for _, name := range slices.Sorted(maps.Keys(reaching)) {
				f := reaching[name]
				switch role := listing.Role(name, f.in); {
				case role == ir.MayTalk && role.For(f.in, f.out) == ir.TalksRole:
					unknown++
					t.Logf("%s is judged by its signature", name)
				case role == ir.TalksRole || role == ir.Streams:
				case !excuses.cover(name):
					t.Errorf("%s has no answer, and reaches the network: %s", name, g.route(f.body))
				}
			}
			t.Logf("%d functions reach the network, %d of them with no row", len(reaching), unknown)
		})
	}
	for _, e := range excuses {
		if !e.used && ran == len(sources) {
			t.Errorf("testdata/silent.txt: nothing needs %s", e.pattern)
		}
	}
}

func talks(name string, sig *types.Signature) bool {
	in, out := signatureOf(sig)
	return listing.Role(name, in).For(in, out) == ir.TalksRole
}

func signatureOf(sig *types.Signature) (in, out ir.Classes) {
	if sig.Recv() != nil {
		in = ir.Classes(ir.Other)
	}
	return in + classesOf(sig.Params()), classesOf(sig.Results())
}

func loadLibrary(t *testing.T, root, names string) []*ssa.Package {
	t.Helper()
	load := func(mode packages.LoadMode, patterns []string) []*packages.Package {
		loaded, err := packages.Load(&packages.Config{Context: t.Context(), Dir: "../../testdata", Mode: mode}, patterns...)
		if err != nil || packages.PrintErrors(loaded) > 0 {
			t.Fatalf("cannot load %v: %v", patterns, err)
		}
		return loaded
	}
	named := strings.Fields(names)
	for i, name := range named {
		if rest, ok := strings.CutPrefix(name, "."); ok {
			named[i] = root + rest
		}
	}
	var paths []string
	for pkg := range packages.Postorder(load(packages.NeedName|packages.NeedImports|packages.NeedDeps, named)) {
		if pkg.PkgPath == root || strings.HasPrefix(pkg.PkgPath, root+"/") {
			paths = append(paths, pkg.PkgPath)
		}
	}
	program, built := ssautil.Packages(load(packages.LoadSyntax, paths), 0)
	program.Build()
	return built
}

type reachingFunc struct {
	in, out ir.Classes
	body    *ssa.Function
}

// exportedReach returns what a user can call that reaches the network, by the name that rows have.
func exportedReach(g *callGraph) map[string]reachingFunc {
	found := map[string]reachingFunc{}
	note := func(name string, obj *types.Func, bodies ...*ssa.Function) {
		if i := slices.IndexFunc(bodies, g.reaches); i >= 0 && obj.Exported() && catalog.Lists(ir.PackageOf(name)) {
			in, out := signatureOf(obj.Signature())
			found[name] = reachingFunc{in, out, bodies[i]}
		}
	}
	for _, pkg := range g.packages {
		if slices.Contains(strings.Split(pkg.Pkg.Path(), "/"), "internal") {
			continue
		}
		for _, name := range pkg.Pkg.Scope().Names() {
			obj := pkg.Pkg.Scope().Lookup(name)
			if fn, ok := obj.(*types.Func); ok {
				note(lower.FuncName(fn), fn, pkg.Prog.FuncValue(fn))
			} else if _, ok := obj.(*types.TypeName); !ok || !obj.Exported() {
				continue
			} else if iface, ok := obj.Type().Underlying().(*types.Interface); ok {
				for method := range iface.Methods() {
					note(lower.TypeName(obj.Type())+"."+method.Name(), method, g.implementations(obj.Type(), method.Name())...)
				}
			} else {
				for selection := range types.NewMethodSet(types.NewPointer(obj.Type())).Methods() {
					method := selection.Obj().(*types.Func).Origin()
					note(lower.FuncName(method), method, pkg.Prog.FuncValue(method))
				}
			}
		}
	}
	return found
}

func (g *callGraph) route(fn *ssa.Function) string {
	var names []string
	for ; fn != nil; fn = g.next[fn] {
		names = append(names, fn.Name())
	}
	return strings.Join(names, " > ")
}

type excuse struct {
	pattern *regexp.Regexp
	used    bool
}

type excuses []*excuse

func readExcuses(t *testing.T) (all excuses) {
	t.Helper()
	text, err := os.ReadFile("testdata/silent.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && !strings.HasPrefix(line, "#") {
			all = append(all, &excuse{pattern: regexp.MustCompile(`(^|/)(` + line + `)$`)})
		}
	}
	return all
}

func (all excuses) cover(name string) bool {
	i := slices.IndexFunc(all, func(e *excuse) bool { return e.pattern.MatchString(name) })
	if i >= 0 {
		all[i].used = true
	}
	return i >= 0
}
