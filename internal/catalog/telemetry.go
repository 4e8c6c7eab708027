package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
)

// loggers and telemetry import the network, but what they send is not the
// caller's to time. Listing them spares summarising their source.
var loggers = library{
	paths: []string{
		"go.uber.org/zap/...", "github.com/sirupsen/logrus", "github.com/rs/zerolog/...", "k8s.io/klog/...", "github.com/golang/glog",
		"github.com/go-logr/...", "github.com/go-kit/log/...", "github.com/hashicorp/go-hclog", "github.com/charmbracelet/log",
	},
	plain: true,
	funcs: rows{
		"*": {ir.Inert, passesThrough},
		"Fatal Fatalf Fatalln Exit Exitf Panic Panicf *.Fatal *.Fatalf *.Fatalln *.Fatalw *.Panic *.Panicf *.Panicw": acts(func(c *call) value {
			// zerolog's Fatal only starts an event, but that is always sent.
			c.Exit()
			return nil
		}),
	},
}

var telemetry = library{
	paths: []string{
		"github.com/prometheus/client_golang/prometheus/...", "github.com/prometheus/client_model/...", "github.com/prometheus/procfs/...",
		"github.com/prometheus/common/expfmt", "github.com/prometheus/common/model",
		"go.opentelemetry.io/...", "go.opencensus.io/...", "github.com/opentracing/opentracing-go/...", "golang.org/x/net/trace",
		"net/http/httptrace", "net/http/pprof", "golang.org/x/net/http2/h2c",
		// DogStatsD goes over UDP, or a local socket with a deadline on each write. Its old module is imported by either spelling.
		"github.com/DataDog/datadog-go/v5/statsd", "github.com/DataDog/datadog-go/statsd", "github.com/datadog/datadog-go/statsd",
	},
	// These are clients that the user's code calls and waits for.
	except: []string{
		"github.com/prometheus/client_golang/prometheus/push", "go.opentelemetry.io/proto/otlp/collector/logs/v1",
		"go.opentelemetry.io/proto/otlp/collector/metrics/v1", "go.opentelemetry.io/proto/otlp/collector/trace/v1",
	},
	plain: true,
	funcs: rows{
		"*": {ir.Inert, passesThrough},
		"Register MustRegister *.Register *.MustRegister": acts(func(c *call) value {
			for _, collector := range append(c.Elements(c.Last()), c.Last()) {
				c.Servers.HandOver(collector, nil)
			}
			return nil
		}),
		// OpenCensus's middleware is a struct.
		"Handler.ServeHTTP": acts(func(c *call) value {
			serveHTTP(c, orDefaultMux(c, c.Get(c.Arg(0), "Handler")), c.Arg(1), c.Arg(2))
			return nil
		}),
		// These wrap a RoundTripper.
		"NewTransport": builds(func(c *call) value { return abs.Or(c.Arg(0), c.Global("net/http:DefaultTransport")) }),
		"InstrumentRoundTripperCounter InstrumentRoundTripperDuration InstrumentRoundTripperInFlight InstrumentRoundTripperTrace": builds(passes(1)),
		"Transport.RoundTrip RoundTripperFunc.RoundTrip": talks(func(c *call) value {
			return c.Each(c.Arg(0), func(transport value) value {
				if abs.IsFunc(transport) {
					return c.Apply(transport, "q:re", c.Arg(1))
				} else if ir.PackageOf(abs.TypeOf(transport)) == ir.PackageOf(c.Name) {
					transport = c.Get(transport, "Base") // OpenCensus's is a struct
				}
				return roundTrip(c, transport, c.Arg(1))
			})
		}),
		"RoundTripperFunc": notModelled,
	},
}
