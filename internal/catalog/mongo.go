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

// A database, a collection and a session are copies of the client that they come from.
const (
	mongoV1Path = "go.mongodb.org/mongo-driver"
	mongoV2Path = mongoV1Path + "/v2"
	uriField    = "<uri>"
	tailsField  = "<may be tailable>"
)

var mongo = library{
	paths: []string{mongoV1Path + "/mongo", mongoV2Path + "/mongo"}, network: true,
	classes: map[string]ir.Class{"SessionContext": ir.Context},
	funcs: rows{
		"*": unlisted,
		// The client connects in the background.
		"Connect NewClient": builds(mongoClient),
		"*.Connect NewCursorFromDocuments Session.StartTransaction Session.AdvanceClusterTime Session.AdvanceOperationTime": plain,
		"*.Disconnect *.EndSession *.AbortTransaction Cursor.Close ChangeStream.Close ClientEncryption.Close":               cleansUp,
		"*.Database *.Collection *.Indexes *.SearchIndexes *.GridFSBucket *.Client *.StartSession NewClientEncryption":      builds(narrowed),
		"GridFSUploadStream.Close": notModelled,
		"NewSessionContext":        builds(passes(0)),
		"*.WithTransaction": talks(func(c *call) value {
			result := c.Apply(c.Arg(2), "c:Ie", c.Arg(1))
			// The commit is not given the context's deadline.
			aside(c, effects.Op{Protocol: trace.Other, Context: c.Make.Unknown(ir.Context)})
			return result
		}),
		"WithSession *.UseSession *.UseSessionWithOptions": acts(func(c *call) value {
			return c.Apply(c.Last(), "c:e", contextOf(c))
		}),
		"*.FindOne *.FindOneAndUpdate *.FindOneAndReplace *.FindOneAndDelete *.RunCommand": talks(func(c *call) value {
			return c.NewWith(ir.PackageOf(c.Name)+":SingleResult", fields{errField: mongoCommand(c, 0)})
		}),
		"DistinctResult.*": does(scansRows),
		"SingleResult.*":   does(storedError),
		"*.Find *.Aggregate *.ListCollections *.RunCommandCursor IndexView.List SearchIndexView.List": talks(func(c *call) value {
			cursor := c.NewLike(ir.PackageOf(c.Name)+":Cursor", c.Load(c.Arg(0)))
			c.Set(cursor, tailsField, abs.Bool(mayTail(c)))
			return c.Answer(mongoCommand(c, effects.Begins), cursor)
		}),
		// A cursor fetches its later batches under the context that it is given then.
		"Cursor.Next Cursor.TryNext": talks(func(c *call) value {
			ctx := mongoContext(c, c.Arg(0))
			if !c.Contexts.HasDeadline(ctx) && !abs.IsUnknown(c.Arg(1)) && c.Get(c.Arg(0), tailsField) != abs.False {
				ctx = c.Contexts.Obscure(ctx) // a tailable cursor is meant to wait
			}
			aside(c, effects.Op{Protocol: trace.Other, Context: ctx})
			return nextRow(c)
		}),
		"Cursor.All": talks(func(c *call) value {
			ctx := mongoContext(c, c.Arg(0))
			if strings.HasPrefix(c.Name, mongoV2Path) && c.Seen(c.Arg(0)) && abs.IsSet(c.Get(c.Arg(0), "Timeout")) {
				ctx = c.Arg(1) // unlike Next, it does not apply the client's Timeout
			}
			scansRows(c)
			return aside(c, effects.Op{Protocol: trace.Other, Context: ctx})
		}),
		"Cursor.Decode": does(scansRows),
		"*.Watch ChangeStream.Next ChangeStream.TryNext": subscribes("a change stream"),
		"IsTimeout": computes(func(c *call) value { return failedAs(c, c.Arg(0), trace.TimedOut) }),
		"IsNetworkError": computes(func(c *call) value {
			return abs.Any(failedAs(c, c.Arg(0), trace.Refused), failedAs(c, c.Arg(0), trace.Broken))
		}),
		"IsDuplicateKeyError": computes(notOfTransport),
	},
	rest: func(name string, in ir.Classes) (row, bool) {
		owner, _, _ := strings.Cut(name, ".")
		return talks(func(c *call) value { return c.Answer(mongoCommand(c, 0)) }),
			in.At(1) == ir.Context && slices.Contains([]string{"Client", "Database", "Collection", "IndexView", "SearchIndexView", "Session", "GridFSBucket", "ClientEncryption"}, owner)
	},
}

var mongoOptions = library{
	paths: []string{mongoV1Path + "/mongo/options", mongoV2Path + "/mongo/options"},
	funcs: rows{
		"*":                                  pure,
		"ClientOptions.*":                    plain,
		"Client":                             builds(func(c *call) value { return c.New(ir.PackageOf(c.Name) + ":ClientOptions") }),
		"Find":                               builds(func(c *call) value { return c.New(ir.PackageOf(c.Name) + ":FindOptions") }),
		"FindOptions.* FindOptionsBuilder.*": builds(passes(0)),
		"FindOptions.SetCursorType FindOptionsBuilder.SetCursorType": sets("CursorType"),
		"ClientOptions.ApplyURI":                                     sets(uriField),
		"ClientOptions.SetTimeout":                                   sets("Timeout"),
		"ClientOptions.SetSocketTimeout":                             sets("SocketTimeout"),
	},
}

// mongoUnmodelled are v1's GridFS, and the layer below the client.
var mongoUnmodelled = library{
	paths: []string{mongoV1Path + "/mongo/gridfs", mongoV1Path + "/x/mongo/driver/...", mongoV2Path + "/x/mongo/driver/..."}, network: true, plain: true,
	funcs: rows{"*": plain, "Bucket.* UploadStream.* DownloadStream.*": unlisted, "Bucket.SetReadDeadline Bucket.SetWriteDeadline": plain},
	rest:  unlistedWithContext,
}

var mongoHelpers = library{paths: []string{mongoV1Path + "/..."}, plain: true, funcs: codecRows}

var (
	mongoURILimit = regexp.MustCompile(`(?i)[?&]timeoutMS=($|[^0])`)
	// Only v1 uses socketTimeoutMS.
	mongoURISocketLimit = regexp.MustCompile(`(?i)[?&]socketTimeoutMS=($|[^0])`)
)

// mayTail reports whether the options of a call may ask for a cursor that waits for new documents.
func mayTail(c *call) bool {
	switch ir.BaseName(c.Name) {
	case "Find":
		return slices.ContainsFunc(c.Elements(c.Last()), func(options value) bool { return !c.Seen(options) || c.Get(options, "CursorType") != abs.Zero })
	case "RunCommandCursor":
		return true
	}
	return false
}

func mongoClient(c *call) value {
	client := c.New(ir.PackageOf(c.Name) + ":Client")
	for _, options := range c.Elements(c.Last()) {
		if !c.Seen(options) {
			return c.Make.Unknown(ir.Pointer)
		}
		uri, _ := abs.TextOf(c.Get(options, uriField))
		if d := abs.Or(c.Get(options, "Timeout"), c.Get(options, "SocketTimeout")); abs.IsSet(d) {
			c.Set(client, "Timeout", d)
		} else if mongoURILimit.MatchString(uri) || mongoURISocketLimit.MatchString(uri) && !strings.HasPrefix(c.Name, mongoV2Path) {
			c.Set(client, "Timeout", c.Make.Setting(ir.Duration))
		}
	}
	return client
}

// mongoContext uses the client's Timeout only if the call's context has no deadline.
func mongoContext(c *call, client value) value {
	if d := c.Get(client, "Timeout"); c.Seen(client) && abs.IsSet(d) {
		return defaultLimit(c, contextOf(c), d)
	}
	return c.Contexts.ThroughClient(contextOf(c), client, "Timeout")
}

func mongoCommand(c *call, stage effects.Stage) value {
	return c.Each(c.Arg(0), func(client value) value {
		op := exchangeOp(c, c.Get(client, contentField), mongoContext(c, client))
		op.Pooled, op.Stage = trace.Fine, stage
		return errorOf(c, c.Perform(op))
	})
}
