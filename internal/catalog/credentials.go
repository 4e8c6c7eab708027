package catalog

import (
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// The credentials of the clouds' clients come in many kinds, of which the environment picks one.

const googleAuthPath = "cloud.google.com/go/auth"

var googleAuth = library{
	paths: []string{googleAuthPath, googleAuthPath + "/credentials/...", googleAuthPath + "/oauth2adapt"}, network: true,
	funcs: rows{
		"*":                   plain,
		"DetectDefault OnGCE": talks(func(c *call) value { return c.Answer(findsCredentials(c)) }),
	},
	rest: fetchesCredential,
}

var azureIdentity = library{
	paths: []string{"github.com/Azure/azure-sdk-for-go/sdk/azidentity"}, network: true,
	funcs: rows{"*": plain}, rest: fetchesCredential,
}

// fetchesCredential is the row for what takes a context. Its limit depends on the kind of
// credential. A fetch that a library makes on the way to its own request does not count.
func fetchesCredential(_ string, in ir.Classes) (row, bool) {
	return talks(func(c *call) value {
		if c.ByThirdParty() {
			return nil
		}
		return c.Answer(unknownExchange(c, trace.Unmodelled))
	}), in.Has(ir.Context)
}
