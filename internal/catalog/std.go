package catalog

import (
	"fmt"
	"strings"

	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
)

// builtins has the methods of error and of interfaces without a name.
var builtins = library{
	paths: []string{""}, plain: true,
	funcs:   rows{"*.Error *.String": pure},
	classes: map[string]ir.Class{"error": ir.Error},
}

var stdPure = library{
	paths: []string{
		"strconv", "path", "path/filepath", "regexp", "unicode", "unicode/utf8", "unicode/utf16", "html", "mime", "math/bits", "math/big",
		"encoding/hex", "encoding/base64", "encoding/base32", "encoding/pem", "net/netip", "net/mail", "sort", "maps",
		"hash", "hash/crc32", "hash/crc64", "hash/fnv", "crypto/md5", "crypto/sha1", "crypto/sha256", "crypto/sha512", "crypto/hmac", "crypto/subtle",
	},
	plain: true,
	funcs: rows{"*": pure, "*.Write": changes, "Clone": computes(passes(0))},
}

var stdPlain = library{
	paths: []string{"runtime", "runtime/debug", "runtime/trace", "os/exec", "os/user", "io/fs", "embed", "syscall", "crypto/x509", "html/template", "text/template", "expvar", "golang.org/x/sys/..."},
	plain: true,
	funcs: rows{"*": plain, "Goexit Exit": exits, "*.Add": inert},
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
	funcs: rows{"*": plain, "Exit": exits, "Getenv LookupEnv Hostname Getpid ExpandEnv IsNotExist IsExist": pure, "File.Seek": rewinds, "IsTimeout": does(isTimeout)},
}

func isTimeout(c *call) value {
	return c.If(c.Failed(c.Arg(0)), func() value { return c.Invoke("net:Error.Timeout", "e:b", c.Arg(0)) }, always(machine.False))
}

// contentField holds what has been put into a buffer, a hash or a set of values.
const contentField = "<content>"

// changes is a method that adds its arguments to the receiver's content.
var changes = computes(func(c *call) value {
	addContent(c, c.Arg(0), c.Args[1:]...)
	return nil
})

func addContent(c *call, target value, data ...value) {
	c.Set(target, contentField, c.Computed(ir.Other, append([]value{c.Get(target, contentField)}, data...)...))
	c.Rewind(target)
}

var rewinds = does(func(c *call) value {
	c.Rewind(c.Arg(0))
	return nil
})

var stdStrings = library{
	paths: []string{"strings", "bytes"}, plain: true,
	funcs: rows{
		"*":        pure,
		"Contains": computes(func(c *call) value { return c.Contains(c.Arg(0), c.Arg(1)) }),
		"HasPrefix": computes(func(c *call) value {
			text, whole := c.TextOf(c.Arg(0))
			if prefix, known := c.TextOf(c.Arg(1)); whole && known {
				return machine.Bool(strings.HasPrefix(text, prefix))
			}
			return c.Computed(ir.Bool, c.Args...)
		}),
		"ToLower ToUpper TrimSpace": computes(func(c *call) value {
			if text, known := c.Arg(0).(machine.Text); known && c.Name == "strings:ToUpper" {
				return machine.Text(strings.ToUpper(string(text)))
			} else if known && c.Name == "strings:ToLower" {
				return machine.Text(strings.ToLower(string(text)))
			}
			return c.Arg(0)
		}),
		"NewReader NewBuffer NewBufferString": computes(func(c *call) value {
			return c.NewWith(bufferType, fields{contentField: c.Arg(0)})
		}),
		"*.Write *.WriteString *.WriteByte *.WriteRune *.ReadFrom": changes,
		"*.Reset": computes(func(c *call) value {
			c.Set(c.Arg(0), contentField, c.Arg(1))
			c.Rewind(c.Arg(0))
			return nil
		}),
		"*.Seek": rewinds,
	},
}

const bufferType = "bytes:Buffer"

var stdURL = library{
	paths: []string{"net/url"}, plain: true,
	funcs: rows{
		"*": pure, "Values.Add Values.Del": changes,
		"Values.Set": computes(func(c *call) value {
			c.Set(c.Arg(0), machine.EntryField(c.Arg(1)), c.Arg(2))
			return nil
		}),
		"Error.Timeout Error.Temporary": computes(gets(timeoutField)),
		"Error.Unwrap":                  computes(gets("Err")),
	},
}

var stdFmt = library{
	paths: []string{"fmt"}, plain: true,
	funcs: rows{
		"*": pure, "Print Printf Println": inert,
		"Sprintf": computes(func(c *call) value { return c.Format(append([]value{c.Arg(0)}, c.Elements(c.Last())...)...) }),
		"Errorf":  computes(errorf),
		"Sscan Sscanf Sscanln": does(func(c *call) value {
			c.Decode(c.Last(), c.Arg(0))
			return nil
		}),
		"Fprint Fprintf Fprintln": streams(writes(0)),
		"Fscan Fscanf Fscanln":    streams(decodesFrom(0)),
	},
}

// errorf wraps the operands of %w. Those of other verbs leave only their text.
func errorf(c *call) value {
	format, known := c.TextOf(c.Arg(0))
	operands := c.Elements(c.Last())
	e := machine.Error{Text: format}
	if !known || strings.Contains(format, "[") {
		return c.NewError(machine.Error{Wraps: operands})
	}
	verbs := strings.Split(strings.ReplaceAll(format, "%%", ""), "%")[1:]
	worded, constants := false, 0
	for i, operand := range operands[:min(len(operands), len(verbs))] {
		if strings.HasPrefix(strings.TrimLeft(verbs[i], "+#"), "w") {
			e.Wraps = append(e.Wraps, operand)
		}
		if text := c.ErrorText(operand); text != "" {
			e.Text, worded = e.Text+" "+text, true
		} else if constant := c.Constant(operand); constant != nil && verbs[i] != "" {
			e.Text, constants = strings.Replace(e.Text, "%"+verbs[i][:1], fmt.Sprint(constant), 1), constants+1
		}
	}
	if !worded && constants < len(operands) {
		e.Text = ""
	}
	return c.NewError(e)
}

var stdErrors = library{
	paths: []string{"errors"}, plain: true,
	funcs: rows{
		"*":   pure,
		"New": computes(newError),
		"Is":  computes(func(c *call) value { return c.Is(c.Arg(0), c.Arg(1)) }),
		"As":  computes(func(c *call) value { return c.AsTarget(c.Arg(0), c.Arg(1)) }),
		// The type argument comes as a last argument, in the form that As takes.
		"AsType": computes(func(c *call) value {
			ok := c.AsTarget(c.Arg(0), c.Last())
			return machine.Tuple(c.Load(c.Last()), ok)
		}),
		"Unwrap": computes(func(c *call) value { return c.Invoke(":interface.Unwrap", "e:e", c.Arg(0)) }),
		"Join": computes(func(c *call) value {
			errs, failed := c.Elements(c.Arg(0)), machine.False
			for _, err := range errs {
				failed = c.Any(failed, c.Failed(err))
			}
			return c.If(failed, func() value { return c.NewError(machine.Error{Wraps: errs}) }, always(machine.Zero))
		}),
	},
}

func newError(c *call) value {
	if text, known := c.TextOf(c.Arg(0)); known {
		return c.NewError(machine.Error{Text: text})
	}
	return c.NewError(machine.Error{})
}

var stdSlices = library{
	paths: []string{"slices"}, plain: true,
	funcs: rows{
		"*":               pure,
		"Clone Clip Grow": computes(passes(0)),
		"Concat": computes(func(c *call) value {
			var all []value
			for _, part := range c.Elements(c.Arg(0)) {
				all = append(all, c.Elements(part)...)
			}
			return c.Slice(all...)
		}),
		"Contains": computes(func(c *call) value {
			found := machine.False
			for _, element := range c.Elements(c.Arg(0)) {
				found = c.Any(found, c.Equal(element, c.Arg(1)))
			}
			return found
		}),
		"ContainsFunc": computes(func(c *call) value {
			found := machine.False
			for _, element := range c.Elements(c.Arg(0)) {
				found = c.Any(found, c.Apply(c.Arg(1), "?:b", element))
			}
			return found
		}),
		"Chunk": computes(func(c *call) value { return c.Batches(c.Arg(0)) }),
		"Backward": computes(func(maker *call) value {
			if maker.IsUnknown(maker.Arg(0)) {
				return nil
			}
			return maker.Func(func(c *call) value {
				elements := c.Elements(maker.Arg(0))
				for i := len(elements) - 1; i >= 0; i-- {
					if more, known := c.Known(c.Apply(c.Arg(0), "i?:b", machine.Int(i), elements[i])); known && !more {
						break
					}
				}
				return nil
			})
		}),
	},
}

var stdCmp = library{
	paths: []string{"cmp"}, plain: true,
	funcs: rows{
		"*": pure,
		"Or": computes(func(c *call) value {
			for _, v := range c.Elements(c.Arg(0)) {
				if c.IsSet(v) {
					return v
				}
			}
			return machine.Zero
		}),
	},
}
