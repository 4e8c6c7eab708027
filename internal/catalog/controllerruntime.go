package catalog

import (
	"cmp"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// A manager of controller-runtime hands out a client and calls reconcilers. Its watches share that
// client's transport, so the cure for a call is a deadline, and not the config's Timeout. A read
// from its cache counts as a call: it waits until the first list of its kind has come.
// Other clients are in model/builtin/controller-runtime.yaml.

const (
	managerPath      = "sigs.k8s.io/controller-runtime/pkg/manager"
	restConfigField  = "<config>"
	reconcileTimeout = "ReconciliationTimeout"
)

var controllerManager = library{
	paths: []string{managerPath}, network: true,
	funcs: rows{
		"New":                                    builds(newManager),
		"Manager.*":                              does(releasesArguments),
		"Manager.GetClient Manager.GetAPIReader": builds(gets(clientField)),
		"Manager.GetConfig":                      builds(gets(restConfigField)),
		"Manager.Start":                          subscribes("it runs its controllers until its context ends"),
		"client.*":                               plain,
		"client.Status client.SubResource":       builds(passes(0)),
		"client.Get client.List client.Create client.Update client.Patch client.Apply client.Delete client.DeleteAllOf": talks(managedRequest),
	},
}

var controllerBuilder = library{
	paths: []string{"sigs.k8s.io/controller-runtime/pkg/builder"},
	funcs: rows{
		"ControllerManagedBy TypedControllerManagedBy": builds(func(c *call) value { return managersDefaults(c, c.Arg(0)) }),
		"TypedBuilder.*":           builds(releasesArguments),
		"TypedBuilder.WithOptions": builds(func(c *call) value { return controllersOwn(c, c.Arg(1)) }),
		"TypedBuilder.Complete TypedBuilder.Build": acts(func(c *call) value {
			reconciles(c, c.Arg(1), c.Arg(0))
			return nil
		}),
	},
}

var controllerItself = library{
	paths: []string{"sigs.k8s.io/controller-runtime/pkg/controller"},
	funcs: rows{
		"New NewTyped": acts(func(c *call) value {
			settings := cmp.Or(controllersOwn(c, c.Arg(2)), managersDefaults(c, c.Arg(1)))
			reconciles(c, c.Get(c.Arg(2), "Reconciler"), settings)
			return nil
		}),
		"TypedController.Watch": does(releasesArguments),
	},
}

// managersDefaults returns the settings that a manager gives its controllers.
func managersDefaults(c *call, manager value) value {
	if !c.Seen(manager) {
		return c.NewLike("", c.Load(manager))
	}
	return c.NewWith("", fields{reconcileTimeout: c.Get(manager, reconcileTimeout)})
}

// controllersOwn returns the settings of a controller with these options, or nil if they leave the manager's.
func controllersOwn(c *call, options value) value {
	if limit := c.Get(options, reconcileTimeout); abs.IsUnknown(limit) && !isSeen(c, options) {
		return c.NewLike("", options)
	} else if abs.IsSet(limit) {
		return c.NewWith("", fields{reconcileTimeout: limit})
	}
	return nil
}

func reconciles(c *call, reconciler, settings value) {
	ctx := c.Contexts.Unless(c.Contexts.Served(), nil, reconcileTimeout)
	if limit := c.Get(settings, reconcileTimeout); abs.IsUnknown(limit) && !c.Seen(settings) {
		ctx = c.Contexts.ThroughClient(ctx, settings, reconcileTimeout)
	} else if abs.IsSet(limit) {
		ctx = c.Contexts.MiddlewareLimit(limit)(ctx)
	}
	c.Servers.HandOver(reconciler, ctx)
}

// releasesArguments is a method that may call what it is given, and changes none of its receiver's settings.
func releasesArguments(c *call) value {
	for _, arg := range c.Args[1:] {
		c.Release(arg)
	}
	return nil
}

func newManager(c *call) value {
	config, options := c.Arg(0), c.Arg(1)
	if !isSeen(c, options) {
		return c.NewLike(managerPath+":Manager", options)
	}
	client := c.NewLike(managerPath+":client", c.Load(config))
	if anySet(c, options, "NewClient") || abs.IsSet(c.Get(options, "Client", "HTTPClient")) {
		client = c.Make.Setting(ir.Interface)
	}
	return c.NewWith(managerPath+":Manager", fields{
		clientField: client, restConfigField: config, reconcileTimeout: c.Get(options, "Controller", reconcileTimeout),
	})
}

func managedRequest(c *call) value {
	client, ctx := c.Arg(0), contextOf(c)
	c.Name = "sigs.k8s.io/controller-runtime/pkg/client:Client." + ir.BaseName(c.Name)
	if !c.Seen(client) || anySet(c, client, "Timeout", "WrapTransport", "Transport") {
		ctx = kubernetesContext(c, client)
	}
	op := exchangeOp(c, client, ctx)
	op.Pooled = trace.Fine // by its cache or its rate limiter
	outcome := c.Perform(op)
	for i := 1; i < len(c.Args) && outcome.Failure == nil; i++ {
		if c.In.At(i) == ir.Interface {
			c.Decode(c.Arg(i), c.Make.Reply(ir.Other))
		}
	}
	return errorOf(c, outcome)
}
