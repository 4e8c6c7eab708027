package catalog

import (
	"slices"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/catalog/model"
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

// statusCauses are the failures of a client that reads the whole answer itself.
var statusCauses = slices.DeleteFunc(slices.Clone(httpCauses), func(cause trace.Cause) bool { return cause.Kind == trace.BodyBroken })

// talk is a function that reaches the network.
func (f function) talk(c *call, role model.Role) value {
	chosen := f.choose(c)
	if f.Kind == model.FuncTypeShape {
		// The function value was not seen to come from a client.
		chosen.unseen = c.Make.Unknown(ir.Struct)
	}
	return f.exchange(c, role, chosen)
}

func (f function) exchange(c *call, role model.Role, chosen *choices) value {
	settings := chosen.view(c)
	if f.Client.Pools != nil {
		if err := c.Get(settings, dialErrorField); abs.MarksOf(err)&abs.Failure != 0 {
			return c.Answer(err)
		}
	}
	if polls := f.setting(c, settings, model.WaitsIf); abs.IsSet(polls) && (c.Seen(settings) || !abs.IsUnknown(polls)) {
		role = model.Waits
	}
	op := effects.Op{Protocol: trace.Other, Payload: dataOf(c), Causes: transportCauses, Brief: briefMethod.MatchString(ir.BaseName(c.Name))}
	switch {
	case role == model.Dials:
		op.Protocol, op.Causes = trace.Dial, dialCauses
	case role == model.Waits:
		op.LongLived = "its model says that it waits"
		for _, arg := range c.Args {
			c.Servers.HandOver(arg, nil) // a consumer's handler
		}
	case f.Client.GRPC:
		op.Protocol, op.Causes = trace.GRPC, grpcCauses
	case f.Client.Status != nil:
		op.Causes = statusCauses
	}
	ctx := f.contextFor(c, settings)
	if _, takes := f.source(model.HTTPClient); takes && op.Protocol == trace.Other {
		op.Channel = settings
	}
	var failure *trace.Cause // of the last try
	if f.Client.CoversRetries {
		op.Context = f.bound(c, role, ctx, settings)
	}
	try := func() value {
		if !f.Client.CoversRetries {
			op.Context = f.bound(c, role, ctx, settings)
		}
		outcome := c.Perform(op)
		if failure = outcome.Failure; f.Client.Status != nil {
			c.Net.ReadStatus()
		}
		if failure == nil && role == model.Calls {
			f.decodes(c, c.Make.Reply(ir.Other))
		}
		return f.answer(c, outcome, chosen)
	}
	retry := f.Client.Retry
	if retry == nil || role == model.Waits || retry.Functions == nil && role == model.Dials || retry.Functions != nil && model.Fit(retry.Functions, f.Name) == 0 {
		return try()
	}
	policy, ok := f.policy(c, retry, model.Own, settings, try)
	if !ok {
		return try()
	}
	policy.Name, policy.Built, policy.Client, policy.Builtin, policy.Context = libraryName(f.Name), c.Site(settings), true, true, ctx
	if retry.Failures != nil {
		policy.Again = func(value) value { return abs.Bool(failure != nil && isListed(*failure, retry.Failures)) }
	}
	if backoff := policy.Wait; retry.RetryAfter {
		policy.Wait = func(n int, result value) value {
			if failure != nil && (failure.Code == 429 || failure.Code == 503) {
				return c.Make.Reply(ir.Duration)
			}
			return backoff(n, result)
		}
	}
	return c.Net.Retry(policy)
}

// libraryName returns what findings call the client that a function belongs to.
func libraryName(function string) string {
	pkg, _, _ := strings.Cut(trace.ShortName(function), ".")
	return strings.Replace("the "+pkg+" client", "client client", "client", 1)
}

func isListed(cause trace.Cause, failures []model.Failure) bool {
	if cause.Kind != trace.Status {
		return slices.Contains(failures, model.Network)
	}
	return slices.Contains(failures, model.Failure(cause.Code)) || cause.Code >= 500 && slices.Contains(failures, model.ServerError)
}

// contextFor returns the context that a call is given in any way, or nil.
func (f function) contextFor(c *call, settings value) value {
	if ctx := c.ArgOf(ir.Context); ctx != nil {
		return ctx
	} else if request := c.ArgOf(ir.Request); request != nil && f.takes(requestType) {
		return requestContext(c, request)
	} else if ctx := f.setting(c, settings, model.Context); ctx != abs.Zero && (!abs.IsUnknown(ctx) || f.mayHoldContext()) {
		return abs.Classed(ctx, ir.Context)
	}
	return nil
}

// mayHoldContext reports whether a receiver whose making is not seen can have been given a context.
func (f function) mayHoldContext() bool {
	s, _ := f.source(model.Context)
	return s.Fields != nil || s.Parameters != nil || s.Options != nil ||
		f.Method && slices.ContainsFunc(s.Setters, func(n model.Name) bool { return n.IsMethodOf(f.Params[0].Type) })
}

// bound returns what ends one try.
func (f function) bound(c *call, role model.Role, given, settings value) value {
	key := model.Timeout
	if _, has := f.source(model.ConnectTimeout); has && role == model.Dials {
		key = model.ConnectTimeout
	}
	limited := func(ctx value) value {
		if role == model.Waits {
			return ctx
		}
		return f.limit(c, f.throughHTTP(c, ctx, settings), settings, key)
	}
	switch _, canTake := f.source(model.Context); {
	case given != nil && f.Client.IgnoresContext:
		return limited(c.Contexts.Deafen(given))
	case given != nil:
		return limited(given)
	case !canTake && c.Contexts.HasDeadline(limited(c.Contexts.None())):
		// As in ownLimit, the caller is not to be told to pass a context.
		return limited(c.Make.Unknown(ir.Context))
	}
	return limited(c.Contexts.None())
}

// limit applies a setting that is a time limit.
func (f function) limit(c *call, ctx, settings value, key model.Key) value {
	s, has := f.source(key)
	if key == model.Timeout && (f.Client.DefaultFor != nil && model.Fit(f.Client.DefaultFor, f.Name) == 0 ||
		f.Client.DeadlineWins && c.Contexts.HasDeadline(ctx)) {
		s.Default = 0
	}
	if !has || s.Default == 0 && isFixed(s) {
		return ctx
	}
	return c.Each(settings, func(settings value) value {
		switch v := c.Get(settings, fieldOf(s)); {
		case s.Default != 0 && (isFixed(s) || !abs.IsSet(v)):
			return libraryLimit(c, ctx, time.Duration(s.Default))
		case s.Default != 0 && abs.IsUnknown(v):
			return withSomeLimit(c, ctx)
		case !f.Whole && c.Seen(settings) && !abs.IsSet(positive(v)):
			return ctx // these settings were gathered here, which is not where the client is made
		}
		return c.Contexts.ThroughClient(ctx, settings, fieldOf(s))
	})
}

// throughHTTP applies the limit of the HTTP client or transport that the user may have supplied.
func (d *description) throughHTTP(c *call, ctx, settings value) value {
	s, has := d.source(model.HTTPClient)
	if !has {
		return ctx
	}
	return c.Each(d.setting(c, settings, s.Key), func(client value) value {
		switch typ := abs.TypeOf(client); {
		case client == abs.Zero:
			return limitIfSet(c, ctx, trace.LimitLibrary, abs.Duration(time.Duration(s.Default)))
		case typ == transportType:
			return ctx
		case typ != clientType && !abs.IsUnknown(client):
			return c.Contexts.Obscure(ctx)
		}
		return throughHTTPClient(c, ctx, client)
	})
}

// answer returns the results of a try.
func (f function) answer(c *call, outcome effects.Outcome, chosen *choices) value {
	failure, status := outcome.Failure, abs.Int(outcome.Status)
	if failure != nil {
		status = c.Make.Told(abs.Int(failure.Code))
	}
	switch known := failure != nil || outcome.Status != 0; {
	case failure != nil && failure.Kind == trace.Code:
		return c.Answer(rpcError(c, outcome))
	case failure != nil && failure.Kind != trace.Status:
		return c.Answer(transportError(c, failure.Kind))
	case known && f.statusField(f.Result.Type) != nil && len(c.Out) > 1:
		return c.Answer(c.Make.Reply(ir.Error), f.withStatus(c, f.Result.Type, status))
	case failure != nil && f.Response != "" && len(c.Out) > 2:
		return c.Answer(f.statusError(c, status), abs.Zero, f.withStatus(c, f.Response, status))
	case known && f.Response != "" && len(c.Out) > 2:
		return c.Answer(c.Make.Reply(ir.Error), c.Make.Reply(c.Out.At(0)), f.withStatus(c, f.Response, status))
	case failure != nil:
		return c.Answer(f.statusError(c, status))
	case f.carries(f.Result) && f.isClient(f.Result.Type):
		return c.Answer(c.Make.Reply(ir.Error), f.carrier(c, chosen, c.Make.Reply(ir.Struct)))
	}
	return c.Answer(c.Make.Reply(ir.Error))
}

// isClient reports whether the program uses a method or a part of a type that may lead to further calls.
func (d *description) isClient(typ string) bool {
	return slices.ContainsFunc(d.withPrefix(typ+"."), func(member model.Shape) bool {
		role, _ := d.RoleOf(member.Name)
		return role != model.Unnamed && role != model.Local || d.carries(member.Result) && member.Kind != model.FieldShape
	}) || slices.ContainsFunc(d.Client.Calls, func(n model.Name) bool { return n.IsMethodOf(typ) })
}

// statusField returns the path to the status in a type, or nil.
func (d *description) statusField(typ string) []string {
	for _, name := range d.Client.Status {
		if name.Matches(typ) {
			return name.Members
		}
	}
	return nil
}

// withStatus returns an object of a type that holds a status.
func (d *description) withStatus(c *call, typ string, status value) value {
	object, path := c.NewLike(typ, c.Make.Reply(ir.Struct)), d.statusField(typ)
	holder := object
	if shape, _ := d.function(typ); len(path) > 1 && slices.Contains(shape.Pointers, path[0]) {
		holder = c.NewLike("", c.Make.Reply(ir.Struct))
		c.Set(object, path[0], holder)
		path = path[1:]
	}
	setPath(c, holder, path, status)
	return object
}

// statusError returns an error of every type that holds a status and that the program names.
func (d *description) statusError(c *call, status value) value {
	// The library may have further types, which the model does not name.
	e := abs.Error{Types: fields{}, Methods: fields{}, Vague: true}
	for _, typ := range d.shapes {
		path := d.statusField(typ.Name)
		if typ.Kind != model.TypeShape || path == nil || !slices.Contains(typ.Methods, "Error") {
			continue
		}
		if slices.Contains(typ.Methods, path[0]) {
			for _, method := range typ.Methods {
				if method != "Error" && method != "Unwrap" {
					e.Methods[method] = c.Make.Reply(ir.Other)
				}
			}
			e.Methods[path[0]] = status
		}
		object := d.withStatus(c, typ.Name, status)
		e.Types["*"+typ.Name], e.Types[typ.Name] = object, c.Load(object)
	}
	return c.NewError(e)
}

// statusMethod returns the row for a method that gives the status of an error.
func (d *description) statusMethod(name string) (row, bool) {
	method := ir.BaseName(name)
	if d.Client == nil || !slices.Equal(d.statusField(strings.TrimSuffix(name, "."+method)), []string{method}) {
		return row{}, false
	}
	return computes(func(c *call) value { return abs.Classed(c.Get(c.Arg(0), method), ir.Int) }), true
}
