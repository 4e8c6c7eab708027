package catalog

import (
	"strings"

	"github.com/resilint/resilint/internal/engine/ir"
)

// promConfig builds the HTTP clients of Prometheus and its kin. Its many transports add
// credentials and headers, and none of them sets a limit or sends a request again.
var promConfig = library{
	paths: []string{"github.com/prometheus/common/config"}, network: true, plain: true,
	funcs: rows{
		"*":                   plain,
		"NewClientFromConfig": builds(func(c *call) value { return c.NewWith(clientType, fields{"Transport": plainTransport(c)}) }),
		"NewRoundTripperFromConfig NewRoundTripperFromConfigWithContext": builds(plainTransport),
		"NewTLSRoundTripper NewTLSRoundTripperWithContext":               builds(func(c *call) value { return c.Apply(c.Last(), "p:Ie", c.Make.Unknown(ir.Pointer)) }),
	},
	rest: func(name string, in ir.Classes) (row, bool) {
		// The transport that it wraps is the last interface that it is given.
		wrapped := strings.LastIndexByte(string(in), byte(ir.Interface))
		return builds(passes(wrapped)), strings.HasPrefix(name, "New") && strings.HasSuffix(name, "RoundTripper")
	},
}
