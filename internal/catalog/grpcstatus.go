package catalog

import (
	"github.com/resilint/resilint/internal/ir"
	"github.com/resilint/resilint/internal/machine"
)

var grpcStatus = library{
	paths: []string{"google.golang.org/grpc/status", "google.golang.org/grpc/internal/status"},
	funcs: rows{
		"*":            pure,
		"Code":         computes(func(c *call) value { return codeOf(c, c.Arg(0)) }),
		"Convert":      computes(func(c *call) value { return newStatus(c, codeOf(c, c.Arg(0))) }),
		"New Newf":     computes(func(c *call) value { return newStatus(c, c.Arg(0)) }),
		"Error Errorf": computes(func(c *call) value { return statusError(c, c.Arg(0)) }),
		"FromError": computes(func(c *call) value {
			_, has := c.Tagged(c.Arg(0), codeTag)
			if c.IsUnknown(c.Arg(0)) {
				has = c.Computed(ir.Bool, c.Arg(0))
			}
			return machine.Tuple(newStatus(c, codeOf(c, c.Arg(0))), c.Any(has, c.Not(c.Failed(c.Arg(0)))))
		}),
		"Status.Code": computes(gets("<code>")),
		"Status.Err":  computes(func(c *call) value { return statusError(c, c.Get(c.Arg(0), "<code>")) }),
	},
}

func newStatus(c *call, code value) value {
	return c.NewWith("google.golang.org/grpc/internal/status:Status", fields{"<code>": code})
}

func statusError(c *call, code value) value {
	return c.NewError(machine.Error{Tag: codeTag, Detail: code, Methods: fields{"GRPCStatus": newStatus(c, code)}})
}

// codeOf is status.Code.
func codeOf(c *call, err value) value {
	if c.IsUnknown(err) {
		return c.Computed(ir.Int, err)
	}
	code, has := c.Tagged(err, codeTag)
	return c.If(has, always(code), func() value { return c.If(c.Failed(err), always(machine.Int(2)), always(machine.Int(0))) })
}

// hasCode reports whether the code of an error is one of some.
func hasCode(c *call, err value, codes ...value) value {
	code, has := codeOf(c, err), machine.False
	for _, wanted := range codes {
		has = c.Any(has, c.Equal(code, wanted))
	}
	return has
}
