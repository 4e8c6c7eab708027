package catalog

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A service's client is its Options.
const awsPath = "github.com/aws/aws-sdk-go-v2"

// awsSettings are the fields of a Config, and of Options, that bear on time and retries.
var awsSettings = []string{"HTTPClient", "APIOptions", "Retryer", "RetryMaxAttempts", awsConfigField}

// awsConfigField holds the Config that was loaded. One HTTP client there serves the clients of all services.
const awsConfigField = "<config>"

// awsHeaderOption names the SDK's own middleware that only sets a header. Any other may set a deadline.
const awsHeaderOption = "aws header option"

var awsCore = library{
	paths: []string{awsPath + "/...", awsPath + "/aws", "github.com/aws/smithy-go/..."}, versioned: true,
	funcs: rows{
		"*": pure,
		"NewConfig NewBuildableClient": builds(func(c *call) value {
			return c.New(ir.PackageOf(c.Name) + ":" + strings.TrimPrefix(ir.BaseName(c.Name), "New"))
		}),
		"Config.Copy BuildableClient.Freeze BuildableClient.WithTransportOptions BuildableClient.WithDialerOptions": builds(passes(0)),
		"BuildableClient.WithReadTimeout": builds(func(c *call) value {
			client := c.Clone(c.Arg(0))
			c.Set(client, "ReadTimeout", c.Arg(1))
			return client
		}),
		"AddUserAgentKey AddUserAgentKeyValue AddSDKAgentKey AddSDKAgentKeyValue WithHeaderComment AddHeaderValue SetHeaderValue": builds(func(c *call) value {
			return c.Closure(awsHeaderOption, func(*call) value { return nil })
		}),
		"BuildableClient.Do HTTPClient.Do": awsSends,
		"*.Retrieve":                       awsRetrieves,
		"BuildableClient.WithTimeout": builds(func(c *call) value {
			client := c.Clone(c.Arg(0))
			c.Set(client, "Timeout", c.Arg(1))
			return client
		}),
	},
}

var awsSends = talks(func(c *call) value { return clientDo(c, c.Arg(0), c.Arg(1)) })

// awsRetrieves asks for credentials, which may be at hand, or come by a client with limits of its own.
var awsRetrieves = talks(func(c *call) value {
	ctx := c.Arg(1)
	if !abs.IsUnknown(ctx) {
		ctx = c.Contexts.Obscure(ctx)
	}
	return c.Answer(exchange(c, c.Arg(0), ctx))
})

// awsFeatures are the providers of credentials, and the helpers around services.
var awsFeatures = library{
	paths: []string{awsPath + "/credentials/...", awsPath + "/feature/..."}, network: true,
	funcs: rows{
		"*":                                  pure,
		"HTTPClient.Do":                      awsSends,
		"StaticCredentialsProvider.Retrieve": does(func(*call) value { return nil }),
		"*.Retrieve *.RetrieveBearerToken":   awsRetrieves,
		"NewAssumeRoleProvider NewWebIdentityRoleProvider":             builds(awsHelper),
		"AssumeRoleProvider.Retrieve WebIdentityRoleProvider.Retrieve": talks(awsThroughHelper),
	},
	rest: unlistedWithContext,
}

var awsTransfers = library{
	paths: []string{awsPath + "/feature/s3/transfermanager"}, network: true,
	funcs: rows{"*": plain, "New NewFromConfig": builds(func(c *call) value { return c.NewWith(ir.PackageOf(c.Name)+":Client", fields{clientField: c.Arg(0)}) })},
	rest: func(name string, in ir.Classes) (row, bool) {
		if strings.HasPrefix(name, "Client.") && in.At(1) == ir.Context {
			return talks(awsThroughHelper), true
		}
		return unlistedWithContext(name, in)
	},
}

// awsMetadata is the client of an instance's metadata, which has a default limit.
var awsMetadata = library{
	paths: []string{awsPath + "/feature/ec2/imds"}, network: true,
	funcs: rows{
		"*":             plain,
		"HTTPClient.Do": awsSends,
		"New NewFromConfig": builds(func(c *call) value {
			client := c.NewWith(ir.PackageOf(c.Name)+":Client", fields{"DisableDefaultTimeout": abs.Zero})
			if ir.BaseName(c.Name) == "New" {
				c.Set(client, "DisableDefaultTimeout", c.Get(c.Arg(0), "DisableDefaultTimeout"))
			}
			applyOptions(c, client, c.Last())
			return client
		}),
	},
	rest: func(name string, in ir.Classes) (row, bool) {
		return talks(func(c *call) value {
			if abs.IsSet(c.Get(c.Arg(0), "DisableDefaultTimeout")) {
				return c.Answer(exchange(c, c.Arg(0), c.Contexts.Obscure(c.Arg(1))))
			}
			return c.Answer(exchange(c, c.Arg(0), defaultLimit(c, c.Arg(1), abs.Duration(5*time.Second))))
		}), strings.HasPrefix(name, "Client.") && in.At(1) == ir.Context
	},
}

var awsConfig = library{
	paths: []string{awsPath + "/config"},
	funcs: rows{
		"*":                    plain,
		"HTTPClient.Do":        awsSends,
		"WithHTTPClient":       option("HTTPClient"),
		"WithAPIOptions":       option("APIOptions"),
		"WithServiceOptions":   option("APIOptions"),
		"WithRetryer":          option("Retryer"),
		"WithRetryMaxAttempts": option("RetryMaxAttempts"),
		"LoadDefaultConfig": builds(func(c *call) value {
			config := c.NewWith(awsPath+"/aws:Config", fields{"Region": c.Make.Unknown(ir.String), awsConfigField: c.New("")})
			if !applyOptions(c, config, c.Arg(1)) {
				return nil
			}
			return c.Load(config)
		}),
	},
	rest: func(name string, _ ir.Classes) (row, bool) { return ignoredOption, strings.HasPrefix(name, "With") },
}

var awsServices = library{
	paths: []string{awsPath + "/service/...", awsPath + "/feature/s3/manager"}, network: true,
	funcs: rows{
		"*":                                   plain,
		"New NewFromConfig":                   builds(func(c *call) value { return awsClient(c, c.Arg(0), c.Arg(1)) }),
		"WithAPIOptions":                      option("APIOptions"),
		"NewUploader NewDownloader":           builds(awsHelper),
		"Uploader.Upload Downloader.Download": talks(awsThroughHelper),
		"HTTPClient.Do":                       awsSends,
		"PresignClient.*":                     plain,
	},
	rest: func(name string, in ir.Classes) (row, bool) {
		switch owner, method, _ := strings.Cut(name, "."); {
		case (owner == "Client" || strings.HasSuffix(owner, "APIClient")) && in.At(1) == ir.Context:
			return talks(func(c *call) value {
				return c.Each(c.Arg(0), func(client value) value {
					return c.Answer(awsOperation(c, awsClient(c, client, c.Last()), c.Arg(2)))
				})
			}), true
		case strings.HasSuffix(owner, "Paginator") && method == "NextPage":
			return talks(func(c *call) value {
				client := c.Get(c.Arg(0), clientField)
				if c.IsUsers(client) {
					operation := strings.TrimSuffix(owner, "Paginator")
					return c.Invoke(ir.PackageOf(c.Name)+":"+operation+"APIClient."+operation, "Icpl:pe", client, c.Arg(1), c.Make.Unknown(ir.Pointer), c.Last())
				}
				return c.Answer(awsOperation(c, awsClient(c, client, c.Last()), c.Make.Unknown(ir.Other)))
			}), true
		case strings.HasSuffix(owner, "Paginator") && method == "":
			return builds(awsHelper), true
		case strings.HasSuffix(owner, "Waiter") && in.Has(ir.Duration):
			// It polls for as long as it is told to.
			return talks(func(c *call) value {
				return c.Answer(aside(c, effects.Op{Protocol: trace.Other, Context: c.Contexts.WithLimit(c.Arg(1), trace.LimitContext, c.ArgOf(ir.Duration))}))
			}), true
		case owner == "GetBucketRegion":
			return talks(func(c *call) value {
				return c.Answer(awsOperation(c, awsClient(c, c.Arg(1), c.Last()), c.Arg(2)))
			}), true
		}
		return ignoredOption, strings.HasPrefix(name, "With")
	},
}

// awsHelper makes something that works through the client in its first argument.
func awsHelper(c *call) value {
	return c.NewWith(ir.PackageOf(c.Name)+":"+strings.TrimPrefix(ir.BaseName(c.Name), "New"), fields{clientField: c.Arg(0)})
}

func awsThroughHelper(c *call) value {
	return c.Answer(awsOperation(c, c.Get(c.Arg(0), clientField), c.Arg(len(c.Args)-2)))
}

// awsClient returns a client with the settings of base, as some options change them.
func awsClient(c *call, base, options value) value {
	client := c.New(ir.PackageOf(c.Name) + ":Client")
	for _, field := range awsSettings {
		c.Set(client, field, c.Get(base, field))
	}
	switch seen := applyOptions(c, client, options); {
	case !seen && abs.IsCallers(options) && !c.IsUsers(base):
		c.Set(client, "HTTPClient", c.Make.Callers(ir.Interface))
	case !seen || c.IsUsers(base):
		c.Set(client, "HTTPClient", c.Make.Unknown(ir.Interface))
	}
	return client
}

// awsWaits matches the operations that are long polls or event streams.
var awsWaits = regexp.MustCompile(`^(ReceiveMessage|GetActivityTask|PollFor.*|SubscribeToShard|StartLiveTail|Start.*StreamTranscription|(Converse|Invoke).*Stream)$`)

// awsOperation sends a request, with the SDK's own retries, and returns the error.
func awsOperation(c *call, client, input value) value {
	op := effects.Op{Protocol: trace.Other, Payload: []value{input}, Causes: transportCauses, Brief: briefMethod.MatchString(ir.BaseName(c.Name)), Channel: c.Arg(0)}
	if config, loaded := abs.Concrete(c.Get(client, awsConfigField)).(*abs.Cell); loaded {
		op.Channel = config
	}
	if awsWaits.MatchString(ir.BaseName(c.Name)) {
		op.LongLived = "a long poll or an event stream"
	}
	try := func() value {
		op.Context = awsContext(c, client)
		return errorOf(c, c.Perform(op))
	}
	if abs.IsSet(c.Get(client, "Retryer")) || op.LongLived != "" {
		return try()
	}
	attempts, base := abs.Int(3), 50*time.Millisecond
	if strings.HasSuffix(ir.PackageOf(c.Name), "/dynamodb") {
		attempts, base = abs.Int(4), 25*time.Millisecond
	}
	if olderThan(c, awsPath+"/aws", "v1.48.0") {
		base = time.Second
	}
	return c.Net.Retry(effects.Policy{
		Name: "the AWS SDK", Client: true, Builtin: true, Budget: true, Context: contextOf(c),
		Attempts: abs.Or(c.Get(client, "RetryMaxAttempts"), attempts), Try: try, Again: abs.Failed,
		Wait: func(n int, _ value) value { return cappedDoubling(c, n, base, 20*time.Second) },
	})
}

// awsContext returns what bounds one try.
func awsContext(c *call, client value) value {
	ctx, http := contextOf(c), c.Get(client, "HTTPClient")
	wrapped := slices.ContainsFunc(c.List(client, "APIOptions"), func(option value) bool {
		return slices.ContainsFunc(abs.Alternatives(option), func(alt value) bool { return !abs.IsFunc(alt) || abs.FuncOf(alt).Name != awsHeaderOption })
	})
	switch {
	case c.IsUsers(http), c.Seen(http) && mayLimit(c, c.Get(http, "Transport")), wrapped:
		return c.Contexts.Obscure(ctx)
	case abs.IsUnknown(http) || abs.IsSet(c.Get(http, "Timeout")):
		return c.Contexts.ThroughClient(ctx, http, "Timeout")
	}
	return limitIfSet(c, ctx, trace.LimitLibrary, c.Get(http, "ReadTimeout"))
}
