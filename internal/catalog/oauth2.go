package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// Tokens are fetched under the context that the source was made with, by the
// client which that context holds under oauth2.HTTPClient. Neither the context of
// an API call nor the Timeout of its client bounds the fetch.
const (
	oauthPath       = "golang.org/x/oauth2"
	oauthClientKey  = oauthPath + "/internal:ContextKey" // the type of oauth2.HTTPClient
	oauthSourceType = oauthPath + ":fetcher"
	oauthDeafField  = "<ignores the context>"
	// oauthSetting is what a finding calls the limit that a fetch lacks.
	oauthSetting = "token timeout (oauth2.HTTPClient)"
)

var oauth = library{
	paths: []string{oauthPath + "/..."}, network: true, versioned: true,
	funcs: rows{
		"*":                  unlisted,
		"Config.TokenSource": builds(oauthSource),
		"Config.Client":      builds(func(c *call) value { return oauthClient(c, c.Arg(1), oauthSource(c)) }),
		"NewClient":          builds(func(c *call) value { return oauthClient(c, c.Arg(0), c.Arg(1)) }),
		"ReuseTokenSource ReuseTokenSourceWithExpiry": builds(passes(1)),
		"Config.Exchange Config.PasswordCredentialsToken Config.DeviceAuth Config.Token": talks(func(c *call) value {
			return c.Answer(exchange(c, c.Arg(0), oauthContext(c, c.Arg(1), ir.BaseName(c.Name) != "DeviceAuth")))
		}),
		// Package google.
		"FindDefaultCredentials FindDefaultCredentialsWithParams DefaultTokenSource": talks(func(c *call) value { return c.Answer(findsCredentials(c)) }),
		"DefaultClient": talks(func(c *call) value {
			return c.Answer(findsCredentials(c), oauthClient(c, c.Arg(0), c.Make.Unknown(ir.Interface)))
		}),
		"CredentialsFromJSONWithParams CredentialsFromJSONWithType CredentialsFromJSONWithTypeAndParams JWTAccessTokenSourceWithScope AppEngineTokenSource NewSDKConfig Verify": plain,
		"Config.DeviceAccessToken": subscribes("it waits for the user to sign in"),
		"StaticTokenSource":        builds(func(c *call) value { return c.New(oauthPath + ":static") }),
		"static.Token":             does(func(*call) value { return nil }),
		"TokenSource.Token": talks(func(c *call) value {
			return c.Answer(aside(c, effects.Op{Protocol: trace.Other, Context: c.Contexts.ThroughClient(c.Make.Callers(ir.Context), c.Arg(0), oauthSetting)}))
		}),
		"refresher.Token": talks(func(c *call) value {
			return c.Answer(aside(c, effects.Op{Protocol: trace.Other, Context: c.Contexts.Obscure(oauthContext(c, c.Get(c.Arg(0), effects.ContextField), true))}))
		}),
		"fetcher.Token": talks(oauthFetch),
		"Transport.RoundTrip": talks(func(c *call) value {
			if source := c.Get(c.Arg(0), "Source"); !abs.IsUnknown(source) {
				c.Tasks.Shared(func() { c.Invoke(oauthPath+":TokenSource.Token", "I:pe", source) })
			}
			return roundTrip(c, c.Get(c.Arg(0), "Base"), c.Arg(1))
		}),
	},
	globals: map[string]effects.Model{"NoContext": func(c *call) value { return c.Contexts.Background() }},
}

// findsCredentials reads files, and else asks the metadata server through a client with limits of its own.
func findsCredentials(c *call) value {
	return aside(c, effects.Op{Protocol: trace.Other, Context: ownLimit(c, c.Make.Setting(ir.Duration))})
}

// oauthSource returns the source of a Config for the context that it is given.
func oauthSource(c *call) value {
	// A user's token is refreshed only if it expires while the source is in use.
	if ir.PackageOf(c.Name) == oauthPath {
		return c.NewWith(oauthPath+":refresher", fields{effects.ContextField: c.Arg(1)})
	}
	// These post their request without the context.
	deaf := ir.PackageOf(c.Name) == oauthPath+"/jwt" || ir.PackageOf(c.Name) == oauthPath+"/jira"
	return c.NewWith(oauthSourceType, fields{effects.ContextField: c.Arg(1), oauthDeafField: abs.Bool(deaf)})
}

// oauthHeld returns the client that a context holds, or Zero.
func oauthHeld(c *call, ctx value) value {
	if abs.TypeOf(abs.Concrete(ctx)) == ginPath+":Context" {
		ctx = ginContext(c, abs.Unbox(ctx))
	}
	return c.Contexts.Value(ctx, oauthClientKey, nil)
}

// oauthContext returns ctx as limited by the client that it holds, if any.
func oauthContext(c *call, ctx value, obeyed bool) value {
	return c.Each(ctx, func(ctx value) value {
		held := oauthHeld(c, ctx)
		if !obeyed {
			ctx = c.Contexts.Deafen(ctx)
		}
		if held != abs.Zero {
			return c.Contexts.ThroughClient(ctx, held, "Timeout")
		}
		return ctx
	})
}

// oauthFetch has no ways to fail, as a retry of the API call is none of the fetch.
func oauthFetch(c *call) value {
	source := c.Arg(0)
	ctx := c.Contexts.ThroughClient(oauthContext(c, c.Get(source, effects.ContextField), c.Get(source, oauthDeafField) != abs.True), source, oauthSetting)
	if !c.Site(source).Own {
		ctx = c.Contexts.Obscure(ctx) // a library made the source, for settings that are not seen
	}
	c.Perform(effects.Op{Protocol: trace.Other, Context: ctx, Pooled: trace.Fine})
	return c.Answer(c.Make.Reply(ir.Error))
}

// oauthClient returns a client that takes its transport from the one in ctx, and from v0.28.0 its Timeout.
func oauthClient(c *call, ctx, source value) value {
	transport := c.NewWith(oauthPath+":Transport", fields{"Source": source})
	client := c.NewWith(clientType, fields{"Transport": transport})
	held := oauthHeld(c, ctx)
	if held == abs.Zero {
		return client
	}
	c.Set(transport, "Base", c.Get(held, "Transport"))
	switch {
	case source != abs.Zero && olderThan(c, oauthPath, "v0.28.0"):
	case c.Seen(held):
		c.Set(client, "Timeout", abs.Classed(c.Get(held, "Timeout"), ir.Duration))
	default:
		// Whether there is a Timeout is as open as the client that the context may hold.
		c.Store(client, c.Load(held))
		c.Set(client, "Transport", transport)
	}
	return client
}
