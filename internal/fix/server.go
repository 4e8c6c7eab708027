package fix

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/resilint/resilint/internal/model"
)

// ServerTimeout gives a server a limit for reading request headers.
func (d *Draft) ServerTimeout(server *model.Server) *analysis.SuggestedFix {
	const field = "ReadHeaderTimeout"
	return d.build("Set "+field, func() bool {
		limit := duration(d.editor.options.Timeout)
		if s, ok := d.setupAt(server.Built); ok && isType(d.info.TypeOf(s.made.Node().(ast.Expr)), "net/http.Server") {
			return d.set(s, field, limit)
		} else if ok && d.callee(s.made.Node().(ast.Expr)) == "github.com/labstack/echo/v4.New" {
			return d.store(s, "Server."+field, limit)
		}
		_, call := d.callAt(d.place)
		if call != nil && d.callee(call) == "github.com/gin-gonic/gin.Engine.Run" && len(call.Args) == 1 && !call.Ellipsis.IsValid() {
			d.replace(call, code("(&$http.Server{Addr: %s, Handler: %s.Handler(), %s: %s}).ListenAndServe()", d.text(call.Args[0]), d.text(receiver(call)), field, limit))
			return member(d.info.TypeOf(receiver(call)), "Handler") != nil
		}
		if call == nil || len(call.Args) < 2 {
			return false
		}
		// The handler stays where it is: it may be a literal with findings of its own.
		first, handler := call.Args[0], call.Args[len(call.Args)-1]
		rest := ""
		switch d.callee(call) {
		case "net/http.ListenAndServe", "net/http.ListenAndServeTLS": // (addr, [cert, key,] handler)
			if len(call.Args) > 2 {
				rest = d.source(call.Args[1].Pos(), call.Args[2].End())
			}
			d.splice(call.Pos(), handler.Pos(), code("(&$http.Server{Addr: %s, Handler: ", d.text(first)))
		case "net/http.Serve", "net/http.ServeTLS": // (listener, handler[, cert, key])
			handler = call.Args[1]
			if rest = d.text(first); len(call.Args) > 2 {
				rest += ", " + d.source(call.Args[2].Pos(), call.Args[3].End())
			}
			d.splice(call.Pos(), handler.Pos(), code("(&$http.Server{Handler: "))
		default:
			return false
		}
		d.splice(handler.End(), call.End(), code(", %s: %s}).%s(%s)", field, limit, lastName(call.Fun).Name, rest))
		return true
	})
}
