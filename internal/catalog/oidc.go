package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Requests go through the client that a context holds under oauth2.HTTPClient. A key set
// keeps the context that it is made with, and a provider makes its key set with its own.
// The first token, and each with a key that is not known, waits for the keys to be fetched.
const (
	oidcPath    = "github.com/coreos/go-oidc/v3/oidc"
	keySetField = "<key set>"
)

var oidc = library{
	paths: []string{oidcPath}, network: true,
	funcs: rows{
		"*": plain,
		"ClientContext": builds(func(c *call) value {
			return c.Contexts.WithValue(c.Arg(0), abs.Box(oauthClientKey, abs.Zero), abs.Box("*"+clientType, c.Arg(1)))
		}),
		"InsecureIssuerURLContext":   does(passesThrough),
		"NewRemoteKeySet":            builds(oidcKeySet),
		"ProviderConfig.NewProvider": builds(func(c *call) value { return oidcHolder(c, oidcKeySet(c)) }),
		"Provider.VerifierContext":   builds(func(c *call) value { return oidcVerifier(c, oidcKeySet(c)) }),
		"Provider.Verifier":          builds(func(c *call) value { return oidcVerifier(c, c.Get(c.Arg(0), keySetField)) }),
		"NewVerifier":                builds(func(c *call) value { return oidcVerifier(c, c.Arg(1)) }),
		"NewProvider": talks(func(c *call) value {
			return c.Answer(oidcGet(c, c.Arg(0), oidcClient(c, c.Arg(0)), c.Arg(1)), oidcHolder(c, oidcKeySet(c)))
		}),
		"Provider.UserInfo": talks(func(c *call) value { return c.Answer(oidcGet(c, c.Arg(1), oidcClient(c, c.Arg(1)), c.Arg(0))) }),
		"IDTokenVerifier.Verify IDTokenVerifier.VerifyLogout": talks(func(c *call) value {
			return c.Answer(c.Each(c.Get(c.Arg(0), keySetField), func(keys value) value {
				if keys == abs.Zero {
					return c.Make.Unknown(ir.Error)
				} else if c.IsUsers(keys) {
					return abs.Result(c.Invoke(oidcPath+":KeySet.VerifySignature", "Ics:le", keys, c.Arg(1), c.Arg(2)), 1)
				}
				return oidcFetchKeys(c, keys)
			}))
		}),
		"KeySet.VerifySignature RemoteKeySet.VerifySignature": talks(func(c *call) value { return c.Answer(oidcFetchKeys(c, c.Arg(0))) }),
		"StaticKeySet.VerifySignature":                        does(func(*call) value { return nil }),
	},
}

func oidcKeySet(c *call) value {
	return c.NewWith(oidcPath+":RemoteKeySet", fields{clientField: oidcClient(c, contextOf(c))})
}

func oidcHolder(c *call, keys value) value { return c.NewWith("", fields{keySetField: keys}) }

// oidcVerifier returns a verifier, which has no keys if its Config skips the signature.
func oidcVerifier(c *call, keys value) value {
	if skips, known := abs.Known(c.Get(c.Last(), "InsecureSkipSignatureCheck")); skips && known {
		keys = abs.Zero
	}
	return oidcHolder(c, keys)
}

func oidcClient(c *call, ctx value) value {
	if held := oauthHeld(c, ctx); held != abs.Zero {
		return abs.Unbox(held)
	}
	return c.Global("net/http:DefaultClient")
}

func oidcFetchKeys(c *call, keys value) value {
	if abs.TypeOf(abs.Concrete(keys)) == oidcPath+":StaticKeySet" {
		return c.Make.Unknown(ir.Error)
	}
	return oidcGet(c, c.Arg(1), c.Get(keys, clientField), keys)
}

func oidcGet(c *call, ctx, client, target value) value {
	op := exchangeOp(c, target, c.Each(client, func(client value) value { return throughHTTPClient(c, ctx, client) }))
	op.ReadOnly, op.Causes = true, statusCauses
	outcome := c.Perform(op)
	if c.Net.ReadStatus(); outcome.Failure != nil && outcome.Failure.Kind == trace.Status {
		// Only the message has the status.
		return c.NewError(abs.Error{Text: statusLine(outcome.Failure.Code)})
	}
	return errorOf(c, outcome)
}
