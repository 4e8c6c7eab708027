package proof

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/ast/edge"

	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// Drops reports whether a call does not get the context of a caller who waits for it.
func Drops(c *trace.Call) bool { return c.Live != nil && c.Live.Passed == trace.Fault }

// MayFollow reports whether the trace lets a call have the context that it drops:
// that is as alive as when it was handed over, and takes none of the call's time.
// usual is the limit that the call gets if it has none.
func MayFollow(c *trace.Call, usual time.Duration) bool {
	if !c.Past.Quiet || !Brief(c) {
		return false
	}
	// A write may be the second half of something, or have been given its own time to outlive the caller.
	if !c.Exchange.ReadOnly && (slices.ContainsFunc(c.Past.Calls, func(e trace.EarlierCall) bool { return !e.ReadOnly }) ||
		slices.ContainsFunc(c.Limits, func(l *trace.Limit) bool { return l.Kind == trace.LimitContext })) {
		return false
	}
	attempts := time.Duration(1)
	for _, retry := range c.Retries {
		if retry.Attempts == trace.Unlimited && !retry.Ended {
			return false // it would fail for ever once the context has ended
		}
		attempts *= time.Duration(min(max(retry.Attempts, 1), 1000))
		attempts = min(attempts, 1e6)
	}
	if c.Live == nil || trace.Shortest(c.Live.Limits) == nil {
		return true
	}
	outer := trace.Shortest(c.Live.Limits).Length
	if c.Bound.Kind == trace.Unbounded {
		return c.Exchange.ReadOnly || usual <= outer && c.Exchange.Extent == trace.FewRows
	}
	own := trace.Shortest(c.Limits)
	return own != nil && own.Length <= outer/attempts
}

// Follows is MayFollow, and shows besides that the call is made only if those
// before it have succeeded. One that failed may have used up the context.
func (p *Prover) Follows(call *trace.Call, usual time.Duration) bool {
	return MayFollow(call, usual) && p.hasAllWays(call) && p.failsAlone(call) &&
		!slices.ContainsFunc(call.Past.Calls, func(e trace.EarlierCall) bool { return !p.succeeded(e.Path, call.Path) })
}

// hasAllWays reports whether the trace has every call, in this package, of the functions on the way to a call.
func (p *Prover) hasAllWays(call *trace.Call) bool {
	for _, site := range call.Path {
		c := p.Find(site)
		if !c.Valid() || !source.Is[*ast.FuncDecl](source.Function(c).Node()) {
			continue
		}
		for _, name := range p.uses(p.Info.Defs[source.Function(c).Node().(*ast.FuncDecl).Name]) {
			if name.ParentEdgeKind() == edge.SelectorExpr_Sel {
				name = name.Parent()
			}
			if name.ParentEdgeKind() == edge.CallExpr_Fun && p.Through(name.Parent()) == nil {
				return false
			}
		}
	}
	return true
}

func (p *Prover) succeeded(earlier, path trace.Path) bool {
	fork := 0
	for fork < min(len(earlier), len(path))-1 && earlier[fork] == path[fork] {
		fork++
	}
	first, _ := p.CallAt(earlier[fork])
	second, _ := p.CallAt(path[fork])
	if !first.Valid() || !second.Valid() {
		// The package that has both calls looks at them when it builds its fix.
		return path[fork].Pkg != p.Types.Path() && path[fork].Pkg == path.LastOwn().Pkg
	}
	test, check := p.ErrorTest(source.Chain(first), token.NEQ)
	return check != nil && p.Exits(check.Body) && source.Precedes(test, second)
}

// Context spells the context that the functions around c were given, provided that
// they are on the way to the calls and leave it as it is.
func (p *Prover) Context(c source.Cursor, calls []*trace.Call) (string, bool) {
	param, spelling := p.contextParam(c)
	if param == nil || !p.Visible(param, c.Node().Pos()) || p.mayBeNil(param) {
		return "", false
	}
	fn := p.Declaring(param)
	onTheWay := Every(calls, func(call *trace.Call) bool {
		return slices.ContainsFunc(call.Path, func(site trace.Site) bool { return p.Find(site).Valid() && source.Function(p.Find(site)) == fn })
	})
	for write := range p.Writes(param) {
		if (write.Node().Pos() < c.Node().Pos() || source.InLoop(c)) && !p.keepsLife(write, param) {
			return "", false
		}
	}
	return spelling, onTheWay && (spelling == param.Name() || !p.hasAnswered(fn, c))
}

func (p *Prover) contextParam(c source.Cursor) (found *types.Var, spelling string) {
	for fn := range c.Enclosing((*ast.FuncLit)(nil), (*ast.FuncDecl)(nil)) {
		for param := range p.Signature(fn).Params().Variables() {
			switch t := param.Type(); {
			case source.IsContext(t):
				return param, param.Name()
			case source.IsRequest(t):
				found, spelling = param, param.Name()+".Context()"
			case source.IsType(t, "github.com/gin-gonic/gin.Context"):
				found, spelling = param, param.Name()+".Request.Context()"
			case source.IsType(t, "github.com/labstack/echo/v4.Context"):
				found, spelling = param, param.Name()+".Request().Context()"
			}
		}
		if found != nil {
			break
		}
	}
	return found, spelling
}

// keepsLife reports whether an assignment to a context leaves it ending when it did,
// or gives it a deadline that nothing uses yet.
func (p *Prover) keepsLife(write source.Cursor, ctx *types.Var) bool {
	assign, ok := write.Parent().Node().(*ast.AssignStmt)
	if !ok || len(assign.Rhs) != 1 || !p.RefersTo(assign.Rhs[0], ctx) {
		return false
	}
	switch results := p.ResultTypes(assign.Rhs[0]); p.Callee(assign.Rhs[0]) {
	case "context.WithValue":
		return true
	case "context.WithTimeout", "context.WithDeadline":
		return !slices.ContainsFunc(p.uses(ctx), func(use source.Cursor) bool { return use.Node().Pos() > assign.End() })
	default:
		return len(results) == 2 && source.IsType(results[1], "go.opentelemetry.io/otel/trace.Span")
	}
}

// hasAnswered reports whether a handler may have sent its answer before c. The
// client may then be gone, and the request's context with it.
func (p *Prover) hasAnswered(handler, c source.Cursor) bool {
	for param := range p.Signature(handler).Params().Variables() {
		if !source.IsType(param.Type(), "net/http.ResponseWriter") {
			continue
		}
		for _, use := range p.uses(param) {
			block := source.Innermost(use, (*ast.BlockStmt)(nil))
			header := use.ParentEdgeKind() == edge.SelectorExpr_X && use.Parent().Node().(*ast.SelectorExpr).Sel.Name == "Header"
			if use.Node().Pos() < c.Node().Pos() && !header && (block.Contains(c) || !p.Exits(block.Node().(*ast.BlockStmt))) {
				return true
			}
		}
	}
	return false
}

// Served returns all the calls that get the context made at c. ok is false if it may also go elsewhere.
func (p *Prover) Served(c source.Cursor) (calls []*trace.Call, ok bool) {
	seen := map[*types.Var]bool{}
	var follow func(c source.Cursor) bool
	follow = func(c source.Cursor) bool {
		switch c.ParentEdgeKind() {
		case edge.AssignStmt_Lhs:
			return true
		case edge.SelectorExpr_X: // req.Header
			return source.IsRequest(p.Info.TypeOf(c.Node().(ast.Expr))) && !derives(p.Package, c.Parent().Parent())
		case edge.AssignStmt_Rhs, edge.ValueSpec_Values:
			v := p.Variable(source.Targets(c)[0])
			if v == nil || v.Kind() != types.LocalVar {
				return false
			} else if seen[v] {
				return true
			}
			seen[v] = true
			return Every(p.uses(v), follow)
		case edge.CallExpr_Args:
			if derives(p.Package, c.Parent()) {
				return follow(c.Parent())
			}
			calls = append(calls, p.Through(c.Parent())...)
			return Every(p.Through(c.Parent()), func(call *trace.Call) bool { return p.Alone(c.Parent(), call) })
		}
		return false
	}
	ok = follow(c)
	return calls, ok
}

// derives reports whether c is a call that makes a context or a request from another.
func derives(pkg *source.Package, c source.Cursor) bool {
	call, ok := c.Node().(*ast.CallExpr)
	return ok && (strings.HasPrefix(pkg.Callee(call), "context.With") || slices.Contains([]string{
		"net/http.NewRequestWithContext", "net/http.Request.WithContext", "net/http.Request.Clone", "net/http.Request.Context",
		"google.golang.org/grpc/metadata.AppendToOutgoingContext", "google.golang.org/grpc/metadata.NewOutgoingContext",
	}, pkg.Callee(call)))
}

// Alone reports whether the call at c does nothing but the one operation, and keeps
// nothing that depends on its context but the answer that the trace follows.
func (p *Prover) Alone(c source.Cursor, call *trace.Call) bool {
	if i := p.Index(c, call.Path) + 1; i < len(call.Path) && (!p.entersOnly(c, call, i) || call.Besides[i]&^trace.Watches != 0) {
		return false
	}
	direct := p.Index(c, call.Path) == len(call.Path)-1
	return call.Exchange.Tied && call.Exchange.ReturnedTo <= p.Index(c, call.Path) || direct && (call.Protocol == trace.Dial || call.Protocol == trace.SQL) ||
		!slices.ContainsFunc(p.ResultTypes(source.Chain(c).Node().(ast.Expr)), func(t types.Type) bool { return !isData(t, maxDepth) })
}

// entersOnly reports whether the call at c can run nothing but the function of site i
// of a path. A router, an interface or a function value may also run others.
func (p *Prover) entersOnly(c source.Cursor, call *trace.Call, i int) bool {
	fn, next := p.Static(c.Node().(*ast.CallExpr)), call.Path[i]
	if fn == nil || fn.Pkg().Path() != next.Pkg {
		return false
	}
	if recv := fn.Signature().Recv(); recv != nil && types.IsInterface(recv.Type()) {
		return call.Protocol == trace.GRPC && !next.Own // a generated client
	}
	return true
}

// maxDepth is how deep isData looks into a type.
const maxDepth = 6

// isData reports whether the values of a type are complete, with nothing to fetch later.
func isData(t types.Type, depth int) bool {
	if t == nil || source.IsError(t) || source.Member(t, "ProtoReflect") != nil || source.IsType(t, "database/sql.Result", "time.Time") {
		return true
	}
	for _, method := range []string{"Close", "Commit", "Read", "Recv", "Send", "Next", "Done", "Decode"} {
		if _, ok := source.Member(t, method).(*types.Func); ok {
			return false
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Chan, *types.Signature:
		return false
	case *types.Interface:
		return t.Empty()
	case interface{ Elem() types.Type }:
		return depth == 0 || isData(t.Elem(), depth-1)
	case *types.Struct:
		return depth == 0 || !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !isData(f.Type(), depth-1) })
	}
	return true
}
