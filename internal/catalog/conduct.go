package catalog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Fixes rest on this file, so its tables list what is known to be harmless. A
// function that they leave out may wait for anything, and keep what it is given.

// promptPackages have no function that waits, other than through its model or as waitsOf says.
var promptPackages = regexp.MustCompile(`^(|context|errors|fmt|time|sync|sync/atomic|strings|bytes|slices|cmp|io|io/ioutil|bufio|compress/.*|mime/multipart|` +
	`encoding/.*|math|math/rand.*|crypto/rand|flag|net|net/url|net/http|crypto/tls|database/sql|golang.org/x/sync/.*|google.golang.org/.*|` +
	`github.com/(jmoiron/sqlx|jackc/.*|google/uuid|pkg/errors|go-resty/.*|hashicorp/go-retryablehttp|cenkalti/.*|avast/.*|sethvargo/go-retry|` +
	`redis/.*|go-chi/.*|gorilla/mux|resilint/resilint/resil))$`)

var waitsOf = byName(map[string]trace.Waits{
	"sync:WaitGroup.Wait sync:Cond.Wait golang.org/x/sync/errgroup:Group.Wait golang.org/x/sync/semaphore:Weighted.Acquire " +
		"golang.org/x/sync/singleflight:Group.Do": trace.WaitsOthers,
	"sync:Mutex.Lock sync:RWMutex.Lock sync:RWMutex.RLock sync:Locker.Lock":                                   trace.WaitsLock,
	"golang.org/x/time/rate:Limiter.Wait golang.org/x/time/rate:Limiter.WaitN":                                trace.WaitsTime,
	"context:Context.Err context:Cause":                                                                       trace.Watches,
	"context:CancelFunc context:CancelCauseFunc":                                                              trace.Cancels,
	"net/http:Server.Shutdown net/http:ServeFile net/http:ServeContent net/http:Handler.ServeHTTP fmt:Scanln": trace.WaitsUnseen,
})

// usesOf says what functions do with an answer, by their last name.
var usesOf = byName(map[string]trace.UseKind{
	"NewReader NewReaderSize NewDecoder NopCloser LimitReader MaxBytesReader NewScanner":                        trace.UseWraps,
	"ReadAll Decode Fscan Fscanf Fscanln UnmarshalRead ReadFrom CollectRows CollectOneRow CollectExactlyOneRow": trace.UseWhole,
	"Next":  trace.UseRow,
	"Err":   trace.UseChecks,
	"Close": trace.UseCloses,
	"Columns ColumnTypes Values DisallowUnknownFields UseNumber RetryAfter": "",
})

func byName[T any](table map[string]T) map[string]T {
	all := map[string]T{}
	for names, v := range table {
		for name := range strings.FieldsSeq(names) {
			all[name] = v
		}
	}
	return all
}

// Conduct says what a call does that only fixes care about.
func (cat *Catalog) Conduct(c *call) effects.Conduct {
	conduct, ok := cat.conducts[c.Name]
	role := cat.Role(c.Name, c.In).For(c.In, c.Out)
	if !ok {
		conduct = conductOf(c.Name, role)
		cat.conducts[c.Name] = conduct
	}
	if role == ir.Streams {
		return streamConduct(c, conduct)
	}
	return conduct
}

func conductOf(name string, role ir.Role) (conduct effects.Conduct) {
	pkg, base := ir.PackageOf(name), ir.BaseName(name)
	waits, listed := waitsOf[name]
	switch {
	case listed:
		conduct.Waits = waits
	case role == ir.TalksRole && serves.MatchString(base):
		conduct.Waits = trace.WaitsPeer
	case role == ir.TalksRole:
		conduct.Talks, conduct.Ties = true, strings.HasPrefix(base, "Query") || strings.HasPrefix(base, "NamedQuery")
	case pkg == "os" && role == ir.Plain:
		conduct.Waits, conduct.Saves = trace.WaitsLocal, strings.HasPrefix(base, "Write")
	case (role == ir.Plain || role == ir.Unlisted) && !promptPackages.MatchString(pkg):
		conduct.Waits = trace.WaitsUnseen
	}
	use, listed := usesOf[base]
	switch {
	case listed && promptPackages.MatchString(pkg), listed && role == ir.Streams:
		conduct.Use = use
	case strings.Contains(name, ":Rows.") && strings.HasSuffix(base, "Scan"):
	case strings.Contains(name, ":Row.") && strings.HasSuffix(base, "Scan"):
		conduct.Use = trace.UseWhole
	case role == ir.Streams:
		conduct.Use = trace.UseStreams
	case role == ir.Plain || role == ir.TalksRole || role == ir.Unlisted:
		conduct.Use = trace.UseEscapes
	}
	return conduct
}

// streamConduct completes the conduct of a function that reads, writes or copies.
func streamConduct(c *call, conduct effects.Conduct) effects.Conduct {
	base, waits := ir.BaseName(c.Name), streamWaits(c, c.Arg(0))
	switch {
	case strings.HasPrefix(base, "Copy"):
		if isMemory(c, c.Arg(0)) {
			conduct.Use = trace.UseWhole
		} else if isDiscard(c, c.Arg(0)) {
			conduct.Use, waits = trace.UseDrains, 0
		}
		conduct.Saves = waits != 0
		waits |= streamWaits(c, c.Arg(1))
	case conduct.Use == trace.UseWhole && waits == trace.WaitsOthers:
		waits = trace.WaitsInput
	case strings.HasPrefix(base, "Write"):
		conduct.Saves = waits != 0
	}
	conduct.Waits = waits
	return conduct
}

// streamWaits returns what a stream can keep its user waiting for. Connections,
// answers and the user's own types are accounted for where they are used.
func streamWaits(c *call, stream value) (waits trace.Waits) {
	for _, s := range abs.Alternatives(innermost(c, stream)) {
		switch typ := abs.TypeOf(s); {
		case isMemory(c, s), typ == bodyType, isConn(c, s), c.IsUsers(s):
		case typ == fileType:
			waits |= trace.WaitsLocal
		default:
			waits |= trace.WaitsOthers
		}
	}
	return waits
}

func isMemory(c *call, stream value) bool {
	return !slices.ContainsFunc(abs.Alternatives(innermost(c, stream)), func(s value) bool {
		return !slices.Contains([]string{bufferType, "bytes:Reader", "strings:Reader", "strings:Builder"}, abs.TypeOf(s))
	})
}

func isDiscard(c *call, sink value) bool {
	return slices.ContainsFunc([]string{"io:Discard", "io/ioutil:Discard"}, func(name string) bool {
		same, known := abs.Known(abs.Equal(sink, c.Global(name)))
		return same && known
	})
}

// isSmall reports whether the body of a request is absent, or was seen to be put
// together in memory from nothing that may be of any size.
func isSmall(c *call, body value) bool {
	return body == abs.Zero || isMemory(c, body) && !c.Make.IsBulk(body) && !isFilledUnseen(c, body)
}

// isFilledUnseen reports whether code that cannot be seen has had a buffer. Only that sets every field.
func isFilledUnseen(c *call, buffer value) bool { return c.Get(buffer, "<never set>") != abs.Zero }

var (
	// briefMethod matches the methods of services and stores that deal with one small thing.
	briefMethod = regexp.MustCompile(`^(Describe|List|Head)|^(Get|Put|Update|Delete)Item$|^(Find|Insert|Update|Replace|Delete)One$|` +
		`^(Get|Create|Update|UpdateStatus|Patch|Delete|Ping|Publish|SendMessage|GetSecretValue|GetParameter)$`)
	// serves matches the functions that run a server until it is shut down.
	serves = regexp.MustCompile(`^(ListenAndServe|Serve|Run|Start)(TLS|AutoTLS|Listener|Server|Unix)?$`)
	// readsToEnd matches the functions that use a connection for as long as there is data.
	readsToEnd = regexp.MustCompile(`^Copy|^WriteTo$|^ReadFrom$`)
)
