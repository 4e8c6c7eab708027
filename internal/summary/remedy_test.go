package summary

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"github.com/resilint/resilint/internal/trace"
)

func TestRemedy(t *testing.T) {
	const head = `package lib; import ("context"; "crypto/tls"; "net"; "net/http"; "time")
		var _ context.Context; var _ tls.Config; var _ net.Conn; var _ http.Client; var _ time.Duration
		type Client struct{}; func (Client) Send() {}; func Dial() {}
`
	fset := token.NewFileSet()
	config := types.Config{Importer: importer.ForCompiler(fset, "gc", nil)}
	for _, test := range []struct {
		call, more string
		want       trace.Remedy
	}{
		{"Dial", ``, trace.Remedy{None: true}},
		{"Dial", `type Options struct{ TLS *tls.Config }`, trace.Remedy{None: true}},
		{"Dial", `type Options struct{ TimeoutSeconds int }`, trace.Remedy{}},
		{"Dial", `func NewConn(net.Conn) {}`, trace.Remedy{}},
		{"Dial", `func DialTLSTimeout(time.Duration) {}`, trace.Remedy{}},
		{"Dial", `func DialTimeout(time.Duration) {}`, trace.Remedy{Form: "lib.DialTimeout", FormTakes: trace.TakesDuration}},
		{"Dial", `func DialWithDialer(*net.Dialer) {}; func DialWithContext(context.Context) {}`, trace.Remedy{Form: "lib.DialWithContext", FormTakes: trace.TakesContext}},
		{"Client.Send", `func (Client) SendContext(context.Context) {}`, trace.Remedy{Form: "lib.Client.SendContext", FormTakes: trace.TakesContext}},
		{"Client.Send", `func SendContext(context.Context) {}`, trace.Remedy{}},
		{"Client.Send", `func WithHTTP(*http.Client) func(Client) { return nil }`, trace.Remedy{Hook: "lib.WithHTTP"}},
		{"Client.Send", `type A struct{ HTTP *http.Client }; type B struct{ HTTP *http.Client }`, trace.Remedy{}},
		{"Client.Send", `type A struct{ HTTP *http.Client }; func (Client) Use(*http.Client) {}`, trace.Remedy{Hook: "lib.Client.Use"}},
	} {
		file, err := parser.ParseFile(fset, "lib.go", head+test.more, 0)
		if err != nil {
			t.Fatal(err)
		}
		pkg, err := config.Check("example.com/lib", fset, []*ast.File{file}, nil)
		if err != nil {
			t.Fatal(err)
		}
		name, method, isMethod := strings.Cut(test.call, ".")
		callee := pkg.Scope().Lookup(name)
		if isMethod {
			callee, _, _ = types.LookupFieldOrMethod(callee.Type(), true, pkg, method)
		}
		if got := (remedies{}).of(callee.(*types.Func)); got != test.want {
			t.Errorf("%s with %s: got %+v, want %+v", test.call, test.more, got, test.want)
		}
	}
}
