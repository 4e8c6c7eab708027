package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// builtins has the methods of error and of interfaces without a name.
var builtins = library{
	paths: []string{""}, plain: true,
	funcs:   rows{"*.Error *.String": pure},
	classes: map[string]ir.Class{"error": ir.Error},
}

var stdPure = library{
	paths: []string{
		"strconv", "regexp", "unicode", "unicode/utf8", "unicode/utf16", "html", "mime", "math/bits", "math/big",
		"encoding/hex", "encoding/base64", "encoding/base32", "encoding/pem", "net/netip", "net/mail", "sort",
		"hash", "hash/crc32", "hash/crc64", "hash/fnv", "crypto/md5", "crypto/sha1", "crypto/sha256", "crypto/sha512", "crypto/hmac", "crypto/subtle",
	},
	plain: true,
	funcs: rows{"*": pure, "Itoa": spells(firstSpelling), "*.Write": changes, "Clone": computes(passes(0)), "Sum Sum224 Sum256 Sum384 Sum512 Hash.Sum": builds((*call).Digest)},
}

var stdPlain = library{
	paths: []string{"runtime", "runtime/debug", "runtime/trace", "os/exec", "os/user", "embed", "syscall", "crypto/x509", "crypto/ecdh", "html/template", "text/template", "expvar", "golang.org/x/sys/..."},
	plain: true,
	funcs: rows{"*": plain, "Goexit Exit": exits, "*.Add": inert, "Cmd.Start": does(func(c *call) value {
		c.Tasks.Launch()
		return nil
	})},
}

var (
	stdFilepath = library{paths: []string{"path/filepath"}, plain: true, funcs: rows{"*": pure, "Walk WalkDir": acts(walks)}}
	stdFS       = library{paths: []string{"io/fs"}, plain: true, funcs: rows{"*": plain, "WalkDir": acts(walks)}}
)

func walks(c *call) value {
	c.Tasks.ForEachItem(func() {
		c.Apply(c.Last(), "sIe:e", c.Make.Unknown(ir.String), c.Make.Unknown(ir.Interface), c.Make.Unknown(ir.Error))
	})
	return nil
}

var stdLog = library{
	paths: []string{"log", "log/slog", "testing"}, plain: true,
	funcs: rows{
		"*": inert,
		"Fatal Fatalf Fatalln Panic Panicf Panicln *.Fatal *.Fatalf *.Fatalln *.FailNow *.Panic *.Panicf *.Panicln": exits,
	},
}

var stdOS = library{
	paths: []string{"os"}, plain: true,
	funcs: rows{
		"*": plain, "Exit": exits, "Getenv LookupEnv": readsVariable, "Hostname Getpid ExpandEnv IsNotExist IsExist": pure, "File.Seek": rewinds, "IsTimeout": does(isTimeout),
		"Open":     does(func(c *call) value { return c.NewWith(fileType, fields{contentField: c.Make.Bulk(c.Arg(0))}) }),
		"ReadFile": does(func(c *call) value { return c.Make.Bulk(abs.Result(c.Return(), 0)) }),
	},
}

// fileType is what os.Open returns. A file that is read or decoded whole holds
// settings, not an input of any size.
const fileType = "os:File"

func isTimeout(c *call) value {
	return c.If(abs.Failed(c.Arg(0)), func() value { return c.Invoke("net:Error.Timeout", "e:b", c.Arg(0)) }, always(abs.False))
}

var stdStrings = library{
	paths: []string{"strings", "bytes"}, plain: true,
	funcs: rows{
		"*":        pure,
		"Contains": computes(func(c *call) value { return abs.Contains(c.Arg(0), c.Arg(1)) }),
		"TrimSuffix TrimRight TrimPrefix TrimLeft": trimsSlash,
		"HasPrefix": computes(func(c *call) value {
			text, whole := abs.TextOf(c.Arg(0))
			if prefix, known := abs.TextOf(c.Arg(1)); whole && known {
				return abs.Bool(strings.HasPrefix(text, prefix))
			}
			return c.Computed(ir.Bool, c.Args...)
		}),
		"ToLower ToUpper TrimSpace": computes(func(c *call) value {
			if text, known := c.Arg(0).(abs.Text); known && c.Name == "strings:ToUpper" {
				return abs.Text(strings.ToUpper(string(text)))
			} else if known && c.Name == "strings:ToLower" {
				return abs.Text(strings.ToLower(string(text)))
			}
			return c.Arg(0)
		}),
		"NewReader NewBuffer NewBufferString": computes(func(c *call) value {
			return c.NewWith(bufferType, fields{contentField: c.Arg(0)})
		}),
		"*.Write *.WriteString *.WriteByte *.WriteRune *.ReadFrom": changes,
		"Buffer.Bytes": computes(func(c *call) value {
			data := c.Computed(ir.Slice, c.Arg(0))
			if isFilledUnseen(c, c.Arg(0)) {
				return c.Make.Bulk(data)
			}
			return data
		}),
		"*.Reset": computes(func(c *call) value {
			c.Set(c.Arg(0), contentField, c.Arg(1))
			c.Net.Rewind(c.Arg(0))
			return nil
		}),
		"*.Seek": rewinds,
	},
}

const bufferType = "bytes:Buffer"

var stdURL = library{
	paths: []string{"net/url"}, plain: true,
	funcs: with(urlRows, rows{
		"*": pure, "Values.Add Values.Del": changes,
		"Values.Set": computes(func(c *call) value {
			c.Set(c.Arg(0), abs.EntryField(c.Arg(1)), c.Arg(2))
			return nil
		}),
		"Error.Timeout Error.Temporary": computes(gets(timeoutField)),
		"Error.Unwrap":                  computes(gets("Err")),
	}),
}

var stdFmt = library{
	paths: []string{"fmt"}, plain: true,
	funcs: rows{
		"*": pure, "Print Printf Println": inert,
		"Sprintf": computes(sprintf),
		"Errorf":  computes(errorf),
		"Sscan Sscanf Sscanln": does(func(c *call) value {
			c.Decode(c.Last(), c.Arg(0))
			return nil
		}),
		"Fprint Fprintf Fprintln": streams(writes(0)),
		"Fscan Fscanf Fscanln":    streams(decodesFrom(0)),
	},
}
