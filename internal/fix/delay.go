package fix

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"time"

	"golang.org/x/tools/go/ast/edge"
)

const (
	defaultBase = 100 * time.Millisecond
	defaultCap  = 10 * time.Second // as resil's
	// unknownDoublings caps a pause whose length is a setting at 32 times that.
	unknownDoublings = 5
	fewestDoublings  = 3
)

// A base is the length from which a backoff doubles.
type base struct {
	text     string
	length   time.Duration // zero if it is not known
	constant bool          // text is a positive constant
}

func constantBase(length time.Duration) base {
	if length = rounded(length); length <= 0 {
		length = defaultBase
	}
	return base{duration(length), length, true}
}

// baseOf takes a base from an expression of the user's, which must have a duration's type.
func (d *Draft) baseOf(x ast.Expr, estimate time.Duration) base {
	n, constant := d.integer(x)
	typed := contains(x, func(id *ast.Ident) bool { return d.info.Uses[id] != nil && isDuration(d.info.Uses[id].Type()) })
	switch {
	case !constant:
		return base{d.factor(x), estimate, false}
	case n <= 0 || !typed:
		return constantBase(time.Duration(n))
	}
	return base{d.factor(x), time.Duration(n), true}
}

// doublings is how often the base can double before it passes the cap.
func (b base) doublings() int {
	if b.length <= 0 {
		return unknownDoublings
	}
	n := fewestDoublings
	for b.length <= defaultCap>>(n+1) {
		n++
	}
	return n
}

// backoff spells a random pause of up to b × 2^attempt, with a cap.
func (d *Draft) backoff(b base, attempt string, pos token.Pos) string {
	switch {
	case d.helpers() && b.length > 0 && b.length <= defaultCap>>fewestDoublings:
		return code("$resil.Backoff{Base: %s}.Delay(%s)", b.text, attempt)
	case d.helpers():
		return code("$resil.Backoff{Base: %[1]s, Cap: %[1]s << %d}.Delay(%s)", b.text, b.doublings(), attempt)
	case !d.hasBuiltin("min", pos):
		return code("$time.Duration(%s.Float64() * float64(%s) * $math.Pow(2, $math.Min(float64(%s), %d)))", d.rand(pos), b.text, attempt, b.doublings())
	}
	return d.random(code("%s << $min(%s, %d)", b.text, attempt, b.doublings()), b.constant, pos)
}

// random spells a duration from zero to limit. rand.N would panic if the limit were zero.
func (d *Draft) random(limit string, positive bool, pos token.Pos) string {
	rand := d.rand(pos)
	if positive && strings.Contains(rand, "/v2") {
		return code("%s.N(%s)", rand, limit)
	}
	return code("$time.Duration(%s.Float64() * float64(%s))", rand, limit)
}

// rand returns the package of random numbers that suits the file.
func (d *Draft) rand(pos token.Pos) string {
	_, has1 := d.existing("math/rand", pos)
	if _, has2 := d.existing("math/rand/v2", pos); !has2 && (has1 || !d.since("go1.22")) {
		return reference("math/rand", "rand")
	}
	return reference("math/rand/v2", "rand")
}

// jitter makes x random, and no longer than it was.
func (d *Draft) jitter(x ast.Expr) {
	switch {
	case !d.helpers():
		d.replace(x, d.random(d.text(x), false, x.Pos()))
	case d.pure(x):
		d.replace(x, d.guarded(x, code("$resil.Backoff{Base: %[1]s, Cap: %[1]s}.Delay(0)", d.text(x))))
	default:
		d.replace(x, d.guarded(x, code("$resil.Backoff{Base: %s, Cap: $time.Hour}.Delay(0)", d.text(x))))
	}
}

// guarded puts parentheses around a replacement for x whose braces would end an if's header.
func (d *Draft) guarded(x ast.Expr, text string) string {
	if c := d.cursorOf(x); c.ParentEdgeKind() != edge.CallExpr_Args && !listed(c.Parent()) {
		return "(" + text + ")"
	}
	return text
}

// sleep spells a pause. A live context ends it, if the loop can then give up.
func (d *Draft) sleep(l loop, length string) string {
	if prefix, suffix, ok := d.interruptible(l); ok {
		return prefix + length + suffix
	}
	return code("$time.Sleep(%s)", length)
}

// interruptible returns the text around the length in a pause that the live context ends.
func (d *Draft) interruptible(l loop) (prefix, suffix string, ok bool) {
	ctx, ok := d.contextAt(l.start())
	name, _, _ := strings.Cut(ctx, ".")
	// A context that is made for one attempt may have ended with it.
	if !ok || contains(l.body.Node(), func(id *ast.Ident) bool { return id.Name == name && d.info.Defs[id] != nil }) {
		return "", "", false
	}
	leave, ok := d.giveUp(l, ctx+".Err()")
	if d.signature(function(l.body)).Results().Len() == 0 && l.isFor() && l.start().Parent().Parent() == function(l.body) {
		_, more := l.start().NextSibling()
		leave, ok = "return", !more
	}
	return code("select {\ncase <-%s.Done():\n%s\ncase <-$time.After(", ctx, leave), "):\n}", ok
}

// asInt spells a counter as an int.
func asInt(v *types.Var) string {
	if types.Identical(v.Type(), types.Typ[types.Int]) {
		return v.Name()
	}
	return "int(" + v.Name() + ")"
}
