package fix

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/model"
)

// The retry libraries. Each has several major versions.
const (
	cenkaltiPath  = "github.com/cenkalti/backoff"
	avastPath     = "github.com/avast/retry-go"
	sethvargoPath = "github.com/sethvargo/go-retry"
	waitPath      = "k8s.io/apimachinery/pkg/util/wait"
)

// policyCap is the longest pause of a library's policy, unless it starts longer.
const policyCap = 30 * time.Second

// A library is the package of a retry library.
type library struct{ *types.Package }

func (l library) is(path string) bool {
	return l.Package != nil && (l.Path() == path || strings.HasPrefix(l.Path(), path+"/v"))
}

func (l library) has(name string) bool { return l.Scope().Lookup(name) != nil }

// code is [code], with @ for the library's package.
func (l library) code(format string, args ...any) string {
	return code(strings.ReplaceAll(format, "@", referenceTo(l.Package)+"."), args...)
}

// libraryOf returns the package of the function that x calls, or of the literal that it is.
func (d *Draft) libraryOf(x ast.Node) library {
	if call, ok := x.(*ast.CallExpr); ok && d.static(call) != nil {
		return library{d.static(call).Pkg()}
	}
	if named := namedOf(d.info.TypeOf(x.(ast.Expr))); named != nil {
		return library{named.Pkg()}
	}
	return library{}
}

// option returns the call of the library's function name in n, or nil.
func (d *Draft) option(n ast.Node, lib library, name string) *ast.CallExpr {
	for call := range all[*ast.CallExpr](n) {
		if lib.Package != nil && d.callee(call) == lib.Path()+"."+name {
			return call
		}
	}
	return nil
}

func (d *Draft) isAtMost(x ast.Expr, limit float64) bool {
	if x == nil || d.info.Types[x].Value == nil {
		return false
	}
	v, _ := constant.Float64Val(constant.ToFloat(d.info.Types[x].Value))
	return v <= limit
}

// A policy is the setup of a library's retries, and what is wrong with its pauses.
type policy struct {
	setup
	library
	model.Pause
	flaw  flaw
	retry *model.Retry
}

func (p policy) cap() string { return duration(max(policyCap, rounded(4*p.First))) }

func (d *Draft) mendPolicy(retry *model.Retry) bool {
	s, ok := d.setupAt(retry.Policy)
	if !ok {
		return false
	}
	p := policy{setup: s, library: d.libraryOf(s.made.Node()), retry: retry}
	for _, failure := range retry.Failures {
		if flaw := flawOf(retry, failure.Pause); flaw > p.flaw {
			p.flaw, p.Pause = flaw, failure.Pause
		}
	}
	switch {
	case p.is(cenkaltiPath):
		return d.mendCenkalti(p)
	case p.is(avastPath):
		return d.mendAvast(p)
	case p.is(sethvargoPath):
		return d.mendSethvargo(p)
	case p.is(waitPath):
		return d.mendWait(p)
	case p.is(retryablePath):
		return d.mendRetryable(p)
	}
	return false
}

func (d *Draft) mendCenkalti(p policy) bool {
	made := p.made.Node().(ast.Expr)
	if !isType(d.info.TypeOf(made), p.Path()+".ExponentialBackOff") {
		return d.replaceConstant(p)
	}
	// A field is at fault if it is no more than this, or is the known cause.
	fields := []struct {
		name    string
		useless float64
		cause   bool
	}{{"InitialInterval", 0, false}, {"RandomizationFactor", 0, !p.Jitter && p.Growth != model.NoPause}, {"Multiplier", 1, false}, {"MaxInterval", 0, false}}
	for _, field := range fields {
		value, fallback := d.setting(p.setup, field.name), p.code("@Default%s", field.name)
		if option := d.option(made, p.library, "With"+field.name); option != nil && value == nil {
			value = option.Args[0]
		}
		switch {
		case value != nil && (field.cause || d.isAtMost(value, field.useless)):
			d.override(value, fallback)
		case value == nil && (field.cause || p.literal != nil) && !d.set(p.setup, field.name, fallback):
			return false
		}
	}
	return true
}

// replaceConstant replaces a ConstantBackOff or a ZeroBackOff.
func (d *Draft) replaceConstant(p policy) bool {
	made, interval := p.made, duration(defaultBase)
	switch x := made.Node().(type) {
	case *ast.CallExpr:
		if d.callee(x) != p.Path()+".NewConstantBackOff" {
			return false
		} else if p.Growth != model.NoPause {
			interval = d.text(x.Args[0])
		}
	case *ast.CompositeLit:
		if made = made.Parent(); !is[*ast.UnaryExpr](made.Node()) || !isType(d.info.TypeOf(x), p.Path()+".ConstantBackOff", p.Path()+".ZeroBackOff") {
			return false
		} else if value := fieldOf(x, "Interval"); value != nil && p.Growth != model.NoPause {
			interval = d.text(value)
		}
	default:
		return false
	}
	if !d.servesAsPolicy(made) {
		return false
	}
	// As before, the policy itself never gives up.
	switch {
	case p.has("WithInitialInterval"):
		d.replace(made.Node(), p.code("@NewExponentialBackOff(@WithInitialInterval(%s), @WithMaxInterval(%s), @WithMaxElapsedTime(0))", interval, p.cap()))
	default:
		clock := ""
		if p.has("SystemClock") {
			clock = p.code("Clock: @SystemClock,\n")
		}
		d.replace(made.Node(), p.code("&@ExponentialBackOff{\nInitialInterval: %s,\nRandomizationFactor: @DefaultRandomizationFactor,\nMultiplier: @DefaultMultiplier,\nMaxInterval: %s,\n%s}", interval, p.cap(), clock))
	}
	return true
}

// servesAsPolicy reports whether the value at c is used only as an interface, and by
// one call at a time: a policy that grows has state.
func (d *Draft) servesAsPolicy(c cursor) bool {
	if bodyOf(function(c)) == nil {
		return false
	}
	switch c.ParentEdgeKind() {
	case edge.CallExpr_Args:
		call := c.Parent().Node().(*ast.CallExpr)
		return d.libraryOf(call).is(cenkaltiPath) && (len(d.resultTypes(call)) != 1 || isError(d.info.TypeOf(call)) || d.servesAsPolicy(c.Parent()))
	case edge.ReturnStmt_Results:
		return types.IsInterface(d.signature(function(c)).Results().At(c.ParentEdgeIndex()).Type())
	case edge.AssignStmt_Rhs:
		v := d.variable(targets(c)[0])
		return v != nil && v.Kind() == types.LocalVar && !slices.ContainsFunc(slices.Collect(d.uses(v)), func(use cursor) bool {
			return function(use) != function(c) || use.ParentEdgeKind() != edge.CallExpr_Args || !d.libraryOf(use.Parent().Node()).is(cenkaltiPath)
		})
	}
	return false
}

func (d *Draft) mendAvast(p policy) bool {
	call, ok := p.made.Node().(*ast.CallExpr)
	if !ok || call.Ellipsis.IsValid() || d.spreads(call) {
		return false
	}
	option := func(name string) *ast.CallExpr {
		for _, arg := range call.Args[1:] {
			if d.callee(arg) == p.Path()+"."+name {
				return ast.Unparen(arg).(*ast.CallExpr)
			}
		}
		return nil
	}
	if kind := option("DelayType"); kind != nil && (p.flaw == flat || !p.Jitter) {
		delays := p.code("@BackOffDelay")
		if p.Growth == model.Exponential {
			delays = d.text(kind.Args[0])
		}
		d.replace(kind.Args[0], p.code("@CombineDelay(%s, @RandomDelay)", delays))
	}
	for _, name := range []string{"Delay", "MaxJitter"} {
		if set := option(name); set != nil && d.isAtMost(set.Args[0], 0) {
			d.replace(set.Args[0], duration(defaultBase))
		}
	}
	if option("MaxDelay") == nil && p.flaw != inStep {
		extend(d, call.Args, call.Rparen, p.code("@MaxDelay(%s)", p.cap()))
	}
	return true
}

func (d *Draft) mendSethvargo(p policy) bool {
	call, ok := p.made.Node().(*ast.CallExpr)
	if !ok || d.static(call) == nil || d.spreads(call) {
		return false
	}
	decorated := func(kind string, length ast.Expr) string {
		text := p.code("@New%s(%s)", strings.Replace(kind, "Constant", "Exponential", 1), d.text(length))
		if p.flaw != inStep {
			text = p.code("@WithCappedDuration(%s, %s)", p.cap(), text)
		}
		if !p.Jitter {
			text = p.code("@WithJitterPercent(50, %s)", text)
		}
		return text
	}
	switch name := d.static(call).Name(); name {
	case "NewConstant", "NewExponential", "NewFibonacci":
		d.replace(call, decorated(strings.TrimPrefix(name, "New"), call.Args[0]))
		return bodyOf(function(p.made)) != nil || name != "NewConstant"
	case "Constant", "Exponential", "Fibonacci": // (ctx, length, operation)
		d.replace(lastName(call.Fun), "Do")
		d.replace(call.Args[1], decorated(name, call.Args[1]))
		return true
	}
	return false
}

func (d *Draft) mendWait(p policy) bool {
	// A Cap would end the retries, so only a few steps can do without one.
	const fewSteps = 10
	switch {
	case !isType(d.info.TypeOf(p.made.Node().(ast.Expr)), waitPath+".Backoff") || p.literal == nil:
		return false
	case p.Growth == model.NoPause && !d.set(p.setup, "Duration", duration(defaultBase)):
		return false
	case p.Growth != model.Exponential && p.retry.Attempts > 0 && p.retry.Attempts <= fewSteps && d.setting(p.setup, "Cap") == nil && !d.set(p.setup, "Factor", "2"):
		return false
	}
	return p.Jitter || d.set(p.setup, "Jitter", "0.5")
}

func (d *Draft) mendRetryable(p policy) bool {
	if d.callee(p.made.Node().(ast.Expr)) != retryablePath+".NewClient" {
		return false
	}
	if p.Growth == model.NoPause {
		if old := d.setting(p.setup, "RetryWaitMin"); d.isAtMost(old, 0) {
			d.replace(old, duration(defaultBase))
		}
		if old := d.setting(p.setup, "RetryWaitMax"); d.isAtMost(old, 0) {
			d.replace(old, duration(defaultCap))
		}
	}
	// The jitter comes on top, since the wait may be the server's Retry-After.
	body := p.code("wait := @DefaultBackoff(base, limit, attempt, resp)\nreturn wait + %s", d.random("wait / 2", false, p.made.Node().Pos()))
	if d.helpers() {
		body = p.code("return @DefaultBackoff(base, limit, attempt, resp) + $resil.Backoff{Base: base, Cap: limit}.Delay(attempt)")
	}
	text := code("func(base, limit $time.Duration, attempt int, resp *$http.Response) $time.Duration {\n%s\n}", body)
	old := d.setting(p.setup, "Backoff")
	if old == nil {
		return d.store(p.setup, "Backoff", text)
	}
	d.replace(old, text)
	return true
}
