package timeout

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/fix/edit"
	"github.com/resilint/resilint/internal/fix/source"
	"github.com/resilint/resilint/internal/trace"
)

// Server gives a server a limit for reading request headers.
func Server(d *edit.Draft, server *trace.Server) bool {
	const field = "ReadHeaderTimeout"
	limit := edit.Duration(d.Timeout())
	if s, ok := d.SetupAt(server.Built); ok && source.IsType(d.Info.TypeOf(s.Made.Node().(ast.Expr)), "net/http.Server") {
		return setLimit(d, s, field, limit)
	} else if ok && d.Callee(s.Made.Node().(ast.Expr)) == "github.com/labstack/echo/v4.New" {
		return d.Store(s, "Server."+field, limit)
	}
	c, call := d.CallAt(d.Place)
	if call == nil || call.Ellipsis.IsValid() || d.Spreads(call) {
		return false
	}
	// (addr, [cert, key,] handler) or (listener, handler[, cert, key])
	args, fields, method := call.Args, "", source.LastName(call.Fun)
	var handler ast.Expr
	var rest []string
	switch d.Callee(call) {
	case "github.com/gin-gonic/gin.Engine.Run":
		engine := source.Receiver(call)
		if len(args) != 1 || source.Member(d.Info.TypeOf(engine), "Handler") == nil {
			return false
		}
		value := edit.Code("&$http.Server{Addr: %s, Handler: %s.Handler(), %s: %s}", d.Text(args[0]), d.Text(engine), field, limit)
		d.Replace(call, d.Named(c, value, []ast.Expr{engine, args[0]}, "server", "httpServer")+".ListenAndServe()")
		return true
	case "net/http.ListenAndServe", "net/http.ListenAndServeTLS":
		fields, handler = "Addr: "+d.Text(args[0])+", ", args[len(args)-1]
		args = args[1 : len(args)-1]
	case "net/http.Serve", "net/http.ServeTLS":
		handler, args = args[1], slices.Delete(slices.Clone(args), 1, 2)
	default:
		return false
	}
	for _, arg := range args {
		rest = append(rest, d.Text(arg))
	}
	opening, closing := edit.Code("&$http.Server{%sHandler: ", fields), edit.Code(", %s: %s}", field, limit)
	serve := "." + method.Name + "(" + strings.Join(rest, ", ") + ")"
	if d.CanHoist(c, call.Args) {
		value := opening + d.Text(handler) + closing
		if d.Info.Types[handler].IsNil() {
			value = edit.Code("&$http.Server{%s%s: %s}", fields, field, limit)
		}
		d.Replace(call, d.Named(c, value, call.Args, "server", "httpServer")+serve)
		return true
	}
	// The handler stays where it is: it may be a literal with findings of its own.
	if outer, ok := c.Parent().Node().(*ast.CallExpr); ok && len(outer.Args) == 1 && len(rest) == 0 && d.Static(outer) != nil && d.Pure(outer.Fun) &&
		source.Is[*ast.ExprStmt](c.Parent().Parent().Node()) && source.Listed(c.Parent().Parent()) {
		name := d.Declare(c, "server", "httpServer")
		d.Splice(outer.Pos(), handler.Pos(), name+" := "+opening)
		d.Splice(handler.End(), outer.End(), closing+"\n"+d.Text(outer.Fun)+"("+name+serve+")")
		return true
	}
	d.Splice(call.Pos(), handler.Pos(), "("+opening)
	d.Splice(handler.End(), call.End(), closing+")"+serve)
	return true
}
