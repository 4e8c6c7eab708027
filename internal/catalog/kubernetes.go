package catalog

import (
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A clientset, the typed clients that it hands out and their requests are all
// copies of the rest.Config that it was made from.
const (
	clientGoPath   = "k8s.io/client-go"
	restConfigType = clientGoPath + "/rest:Config"
	// Only a discovery client that is no part of a clientset has a default limit.
	discoveryLimit  = 32 * time.Second
	standaloneField = "<standalone>"
	clientsetType   = clientGoPath + "/kubernetes:Clientset"
)

var kubernetesClients = library{
	paths: []string{
		clientGoPath + "/kubernetes/...", clientGoPath + "/dynamic", clientGoPath + "/metadata", clientGoPath + "/discovery",
		clientGoPath + "/gentype", clientGoPath + "/rest",
	},
	network: true,
	funcs: rows{
		"*":               plain,
		"InClusterConfig": builds(func(c *call) value { return c.New(restConfigType) }),
		"CopyConfig":      builds(func(c *call) value { return c.Clone(c.Arg(0)) }),
		"AddUserAgent":    builds(passes(0)),
		"Config.Wrap":     sets("WrapTransport"),
		"NewDiscoveryClientForConfig NewDiscoveryClientForConfigOrDie": builds(func(c *call) value {
			client := c.NewLike(clientsetType, c.Load(c.Arg(0)))
			c.Set(client, standaloneField, abs.True)
			return client
		}),
		"HTTPClientFor": builds(func(c *call) value { return c.NewLike(clientType, c.Load(c.Arg(0))) }),
		// The config's Timeout counts only by way of the HTTP client.
		"NewForConfigAndClient NewDiscoveryClientForConfigAndClient RESTClientForConfigAndClient UnversionedRESTClientForConfigAndClient NewRESTClient": builds(func(c *call) value {
			return c.NewLike(clientsetType, c.Load(c.Last()))
		}),
		"NewDiscoveryClient": builds(passes(0)),
		"*.OpenAPISchema *.GroupsAndMaybeResources ServerGroupsAndResources ServerPreferredResources ServerPreferredNamespacedResources " +
			"IsResourceEnabled ServerSupportsVersion *.Search *.CreateWithEventNamespace *.UpdateWithEventNamespace *.PatchWithEventNamespace": talks(kubernetesDiscovery),
		"MatchesServerVersion ServerGroupsAndResourcesWithContext ServerPreferredResourcesWithContext ServerPreferredNamespacedResourcesWithContext " +
			"EventSinkImpl.*": notModelled,
		"NewForConfig NewForConfigOrDie RESTClientFor UnversionedRESTClientFor": builds(func(c *call) value {
			return c.NewLike(clientsetType, c.Load(c.Arg(0)))
		}),
		// The generated client of a custom resource embeds one of these.
		"NewClient NewClientWithList NewClientWithApply NewClientWithListAndApply": builds(func(c *call) value {
			return abs.Concrete(c.Arg(1))
		}),
		"Request.Timeout": builds(func(c *call) value {
			c.Set(c.Arg(0), "Timeout", c.Arg(1))
			return nil
		}),
		"Request.Do": talks(func(c *call) value {
			return c.Load(c.NewWith(clientGoPath+"/rest:Result", fields{errField: kubernetesRequest(c)}))
		}),
		"Result.Into Result.Error Result.Raw Result.Get": does(storedError),
		"*.Watch Request.Stream": talks(func(c *call) value {
			return c.Answer(kubernetesWatch(c, dialCauses))
		}),
	},
	rest: func(name string, in ir.Classes) (row, bool) {
		owner, method, isMethod := strings.Cut(name, ".")
		switch {
		case !isMethod || owner == "Config" || owner == "Result":
			return row{}, false
		case strings.HasPrefix(method, "Server") && !in.Has(ir.Context):
			return talks(kubernetesDiscovery), true
		case in.At(1) == ir.Context:
			return talks(func(c *call) value { return c.Answer(kubernetesRequest(c)) }), true
		}
		return builds(func(c *call) value {
			if c.Out == "I" || c.Out == "p" {
				return narrowed(c)
			}
			return nil
		}), true
	},
}

// kubernetesContext returns the call's context as a client passes it on.
func kubernetesContext(c *call, client value) value {
	ctx := c.ArgOf(ir.Context)
	switch standalone := c.Get(client, standaloneField) == abs.True && !abs.IsSet(c.Get(client, "Timeout")); {
	case standalone && ctx == nil:
		ctx = ownLimit(c, abs.Duration(discoveryLimit))
	case standalone:
		ctx = libraryLimit(c, ctx, discoveryLimit)
	case ctx == nil:
		ctx = clientOnly(c, client, "Timeout")
	default:
		ctx = c.Contexts.ThroughClient(ctx, client, "Timeout")
	}
	if c.Seen(client) && (wrapperMayLimit(c, c.Get(client, "WrapTransport")) || mayLimit(c, c.Get(client, "Transport"))) {
		return c.Contexts.Obscure(ctx)
	}
	return ctx
}

// wrapperMayLimit reports whether a config's WrapTransport may put a limit on requests.
// One in the caller's config is as much the caller's matter as its Timeout.
func wrapperMayLimit(c *call, wrap value) (may bool) {
	if !abs.IsSet(wrap) || abs.MarksOf(wrap)&abs.Callers != 0 {
		return false
	}
	c.Trial(func() {
		const transport = "net/http:Transport"
		wrapped := c.Apply(wrap, "I:I", abs.Box("*"+transport, c.New(transport)))
		may = slices.ContainsFunc(abs.Alternatives(wrapped), func(v value) bool { return abs.IsUnknown(abs.Unbox(v)) || mayLimit(c, v) })
	})
	return may
}

// kubernetesDiscovery is a request that takes no context.
func kubernetesDiscovery(c *call) value { return c.Answer(kubernetesRequest(c)) }

// kubernetesRequest leaves out the client's own retries, which mostly follow Retry-After.
func kubernetesRequest(c *call) value {
	return c.Each(c.Arg(0), func(client value) value {
		op := exchangeOp(c, c.Get(client, contentField), kubernetesContext(c, client))
		op.Pooled = trace.Fine // by its rate limiter
		return errorOf(c, c.Perform(op))
	})
}

// kubernetesWatch watches through each client that there can be, as in a cluster and outside one.
func kubernetesWatch(c *call, causes []trace.Cause) value {
	return c.Each(c.Arg(0), func(client value) value {
		return errorOf(c, c.Perform(effects.Op{Protocol: trace.Other, Context: kubernetesContext(c, client), LongLived: "a watch", Causes: causes}))
	})
}

// Event handlers and leader election callbacks are run as callbacks.
var kubernetesTools = library{
	paths: []string{clientGoPath + "/..."},
	funcs: rows{
		"*": plain,
		"BuildConfigFromFlags BuildConfigFromKubeconfigGetter RESTConfigFromKubeConfig":                                 builds(func(c *call) value { return c.New(restConfigType) }),
		"NewDefaultClientConfig NewNonInteractiveDeferredLoadingClientConfig NewInteractiveDeferredLoadingClientConfig": loadsKubeconfig(1),
		"NewNonInteractiveClientConfig NewInteractiveClientConfig":                                                      loadsKubeconfig(2),
		"NewClientConfigFromBytes": builds(func(c *call) value { return c.New(kubeconfigType) }),
		"BindOverrideFlags": builds(func(c *call) value {
			c.Decode(c.Arg(0), c.Make.Setting(ir.Other))
			return nil
		}),
		"ClientConfig.ClientConfig OverridingClientConfig.ClientConfig": builds(func(c *call) value {
			if abs.TypeOf(c.Arg(0)) != kubeconfigType || abs.IsSet(c.Get(c.Arg(0), overridesField, "Timeout")) {
				return nil
			}
			return c.New(restConfigType)
		}),
		"Reflector.ListAndWatch Reflector.ListAndWatchWithContext *.Watch *.WatchWithContext": subscribes("a watch"),
		"ListWatch.List Lister.List ListerWatcher.List *.ListWithContext EventSink.* NewUnstructuredExtractor UnstructuredExtractor.* " +
			"GetClientCANames GetClientCANamesForURL GetServingCertificates GetServingCertificatesForURL ResettableTokenSource.Token": notModelled,
		// The informers watch through the client, so a Timeout on it is no cure for its other calls.
		"NewSharedInformerFactory NewSharedInformerFactoryWithOptions NewFilteredSharedInformerFactory NewListWatchFromClient " +
			"NewDynamicSharedInformerFactory NewFilteredDynamicSharedInformerFactory": talks(func(c *call) value {
			kubernetesWatch(c, nil)
			return nil
		}),
	},
}

// A kubeconfig file has no timeout. Only the overrides, which are read when it is loaded, can set one.
const (
	kubeconfigType = clientGoPath + "/tools/clientcmd:kubeconfig"
	overridesField = "<overrides>"
)

func loadsKubeconfig(overrides int) row {
	return builds(func(c *call) value {
		// Those in a package variable may be bound to flags anywhere.
		made, ok := c.Arg(overrides).(*abs.Cell)
		if c.Arg(overrides) != abs.Zero && (!ok || !made.IsAllocated() || made.Made.Func == nil || ir.IsInitializer(made.Made.Func.Name)) {
			return nil
		}
		return c.NewWith(kubeconfigType, fields{overridesField: c.Arg(overrides)})
	})
}

// kubernetesHelpers work through a client, in ways that are not modelled.
var kubernetesHelpers = library{
	paths: []string{
		clientGoPath + "/discovery/cached/...", clientGoPath + "/openapi", clientGoPath + "/openapi3", clientGoPath + "/restmapper", clientGoPath + "/scale",
		clientGoPath + "/tools/pager", clientGoPath + "/tools/portforward", clientGoPath + "/tools/remotecommand", clientGoPath + "/tools/watch",
		clientGoPath + "/tools/leaderelection/...",
	},
	network: true,
	funcs: rows{
		"*": unlisted,
		"New NewWithLabels NewForConfig NewFromKubeconfig NewOnAddresses NewLeaderElector NewSPDYExecutor NewSPDYExecutorForTransports NewSPDYExecutorForProtocols " +
			"NewWebSocketExecutor NewFallbackExecutor NewCachedDiscoveryClientForConfig PortForwarder.GetPorts LeaderElector.Check HealthzAdaptor.Check": plain,
		"NewRetryWatcher NewRetryWatcherWithContext":           subscribes("a watch"),
		"GetAPIGroupResources":                                 talks(kubernetesDiscovery),
		"RunOrDie LeaderElector.Run LeaseCandidate.Run":        subscribes("an election, which lasts as long as its context"),
		"CategoryExpander.Expand UnionCategoryExpander.Expand": notModelled,
		"Executor.Stream Executor.StreamWithContext":           subscribes("a session in a container"),
		"PortForwarder.ForwardPorts":                           subscribes("a tunnel"),
	},
}

var kubernetesQueue = library{
	paths: []string{clientGoPath + "/util/workqueue"}, plain: true,
	funcs: rows{
		"*": plain,
		"*.Get": acts(func(c *call) value {
			c.Tasks.AwaitEvent()
			c.Tasks.TakeItem()
			return nil
		}),
	},
}

var kubernetesFlowControl = library{
	paths: []string{clientGoPath + "/util/flowcontrol"}, plain: true,
	funcs: rows{"*": plain, "*.Accept *.Wait": acts(waitsItsTurn)},
}

var kubernetesRetry = library{
	paths: []string{clientGoPath + "/util/retry"},
	funcs: rows{
		// Going round on a conflict is compare-and-swap, not a retry.
		"RetryOnConflict": acts(func(c *call) value { return c.Apply(c.Arg(1), ":e") }),
		"OnError": acts(func(c *call) value {
			policy := waitBackoff(c, c.Arg(0))
			policy.Name = trace.ShortName(c.Name)
			policy.Try = func() value { return c.Apply(c.Arg(2), ":e") }
			policy.Again = func(err value) value {
				return c.If(abs.Failed(err), func() value { return c.Apply(c.Arg(1), "e:b", err) }, always(abs.False))
			}
			return c.Net.Retry(policy)
		}),
	},
	globals: map[string]effects.Model{"DefaultRetry": kubernetesDefault(5, 1), "DefaultBackoff": kubernetesDefault(4, 5)},
}

func kubernetesDefault(steps int, factor float64) effects.Model {
	return func(c *call) value {
		return c.Load(c.NewWith("k8s.io/apimachinery/pkg/util/wait:Backoff", fields{
			"Steps": abs.Int(steps), "Duration": abs.Duration(10 * time.Millisecond), "Factor": abs.Float(factor), "Jitter": abs.Float(0.1),
		}))
	}
}

var kubernetesErrors = library{
	paths: []string{"k8s.io/apimachinery/pkg/api/errors"}, plain: true,
	funcs: rows{"*": pure},
	rest: func(name string, _ ir.Classes) (row, bool) {
		return computes(notOfTransport), strings.HasPrefix(name, "Is")
	},
}

// kubernetesTypes import the network without using it. Listing them spares
// summarising their source, which is vast.
var kubernetesTypes = library{
	paths: []string{
		"k8s.io/api/...", "k8s.io/apimachinery/...", "k8s.io/kube-openapi/...", "sigs.k8s.io/structured-merge-diff/...",
		clientGoPath + "/dynamic/dynamiclister", clientGoPath + "/metadata/metadatalister", // these read an informer's store
	},
	plain: true,
	funcs: rows{"*": plain},
}
