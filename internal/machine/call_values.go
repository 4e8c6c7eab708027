package machine

import (
	"go/token"
	"math"
	"strings"
	"time"

	"github.com/resilint/resilint/internal/ir"
)

// TextOf returns the constant parts of a string, and whether that is all of it.
func (c *Call) TextOf(v Value) (string, bool) { return textOf(v) }

// Texts returns each constant that a string can be.
func (c *Call) Texts(v Value) (texts []string) {
	for _, alt := range alternatives(v) {
		if text, known := textOf(alt); known {
			texts = append(texts, text)
		}
	}
	return texts
}

// Matched returns the constant in the test that the code runs under, as in
// if driver == "sqlite" { ... }, or "".
func (c *Call) Matched() string { return string(c.m.matched) }

// Format returns a string that is made of the operands.
func (c *Call) Format(operands ...Value) Value {
	s := c.m.computed(ir.String, "", operands)
	for _, v := range operands {
		if text, _ := textOf(v); len(s.text) < ir.MaxText {
			s.text += text
		}
	}
	return s
}

// Contains is strings.Contains.
func (c *Call) Contains(s, part Value) Value {
	text, whole := textOf(s)
	if u, ok := s.(*unknown); ok {
		whole = u.whole
	}
	if word, known := textOf(part); known && whole {
		return Bool(strings.Contains(strings.ToLower(text), strings.ToLower(word)))
	}
	return &truth{marks: (marksOf(s) | marksOf(part)) & spreading}
}

// IntOf returns an integer or duration if it is known, or has a known default.
func (c *Call) IntOf(v Value) (int64, bool) {
	n := c.m.numberOf(v, ir.Int)
	return int64(n.asFloat()), n.marks&(guess|random) == 0
}

// IsSizeOfInput reports whether a number is the length of an input of any size.
func (c *Call) IsSizeOfInput(v Value) bool { return isSizeOfInput(v) }

// IsSet reports whether v is anything but zero. An unknown value counts as set.
func (c *Call) IsSet(v Value) bool {
	switch v := first(v).(type) {
	case constant:
		return false
	case *number:
		return !isZero(v) && v.marks&mayBeZero == 0
	case *truth:
		return v.value || v.firm == open
	case Text:
		return v != ""
	}
	return true
}

// Or returns v if it is set, and otherwise fallback.
func (c *Call) Or(v, fallback Value) Value {
	if c.IsSet(v) {
		return v
	}
	return fallback
}

// OneOf returns a value that stands for any of the values.
func (c *Call) OneOf(values []Value) (joined Value) {
	for _, v := range values {
		joined = c.m.join(joined, v, 0)
	}
	return joined
}

// Known returns the value of a boolean, and whether it can be relied on.
func (c *Call) Known(v Value) (value, known bool) {
	t := c.m.truthOf(v)
	return t.value, t.firm != open
}

// Not returns !v.
func (c *Call) Not(v Value) Value { return negate(c.m.truthOf(v)) }

// Any returns a || b || ...
func (c *Call) Any(conditions ...Value) Value {
	result := False.(*truth)
	for _, v := range conditions {
		result = either(result, c.m.truthOf(v))
	}
	return result
}

// All returns a && b && ...
func (c *Call) All(conditions ...Value) Value {
	result := False.(*truth)
	for _, v := range conditions {
		result = either(result, negate(c.m.truthOf(v)))
	}
	return negate(result)
}

// Equal returns x == y.
func (c *Call) Equal(x, y Value) Value { return c.m.equal(x, y) }

// Failed returns err != nil.
func (c *Call) Failed(err Value) Value { return negate(c.m.equal(err, Zero)) }

// Less returns x < y.
func (c *Call) Less(x, y Value) Value { return c.m.order(token.LSS, x, y) }

// Sum returns x + y of durations or times.
func (c *Call) Sum(x, y Value) Value { return c.m.arithmetic(token.ADD, x, y, ir.Duration, false) }

// Difference returns x - y of durations or times.
func (c *Call) Difference(x, y Value) Value {
	return c.m.arithmetic(token.SUB, x, y, ir.Duration, false)
}

// Step returns the counter n with delta added.
func (c *Call) Step(n Value, delta int) Value {
	// It is a library's own sum, not a loop counter that stands for every turn.
	loose := c.m.loose
	c.m.loose = 0
	defer func() { c.m.loose = loose }()
	return c.m.arithmetic(token.ADD, n, Int(delta), ir.Int, false)
}

// Scale returns the duration d times a factor.
func (c *Call) Scale(d, factor Value) Value {
	m := c.m
	product := m.arithmetic(token.MUL, m.convert(m.numberOf(d, ir.Duration), ir.Float), factor, ir.Float, false).(*number)
	product.f = min(product.f, math.MaxInt64/2) // libraries guard against overflow
	return m.convert(product, ir.Duration)
}

// Grow returns d × factor^n, marked as meant to grow unless the factor is 1.
func (c *Call) Grow(d, factor Value, n int) Value {
	f := *c.m.numberOf(factor, ir.Float)
	if f.asFloat() > 1 {
		f.marks |= grows
	}
	f.f, f.float = math.Pow(f.asFloat(), float64(n)), true
	return c.Scale(d, &f)
}

// Min returns the lesser of two numbers.
func (c *Call) Min(x, y Value) Value { return c.m.extreme(token.LSS, x, y, ir.Duration) }

// Max returns the greater of two numbers.
func (c *Call) Max(x, y Value) Value { return c.m.extreme(token.GTR, x, y, ir.Duration) }

// Math applies f to numbers. With exponential, the result is meant to grow.
func (c *Call) Math(class ir.Class, exponential bool, f func(x, y float64) float64, x, y Value) Value {
	a, b := c.m.numberOf(x, ir.Float), c.m.numberOf(y, ir.Float)
	result := &number{f: f(a.asFloat(), b.asFloat()), float: true, marks: (a.marks | b.marks) & (mayBeZero - 1), id: mix(a.identity(), b.identity())}
	if exponential {
		result.marks |= grows
	}
	return c.m.convert(result, class)
}

// Jitter returns a random number of about the size of n.
func (c *Call) Jitter(n Value) Value {
	jittered := *c.m.numberOf(n, ir.Duration)
	jittered.id, jittered.marks = c.m.fresh(), jittered.marks&^mayBeZero|random
	return &jittered
}

// Random returns an unknown value that is different each time.
func (c *Call) Random(class ir.Class) Value { return c.m.newUnknown(class, random) }

// Digest returns a hash of the arguments.
func (c *Call) Digest() Value {
	sum := c.m.computed(c.Out.At(0), c.Name, c.Args)
	sum.marks |= digested
	return sum
}

// AsKey returns a string that is given as an idempotency key, and so is not empty.
func (c *Call) AsKey(v Value) Value {
	u, ok := v.(*unknown)
	if !ok {
		return v
	}
	key := *u
	key.marks |= keyed
	return &key
}

// Now returns the time of day.
func (c *Call) Now() Value { return &number{marks: clock, id: c.m.fresh()} }

// Clock returns something that is worked out from times, such as a Unix time.
func (c *Call) Clock(class ir.Class, times ...Value) Value {
	u := c.m.computed(class, c.Name, times)
	if u.marks |= clock; class == ir.Duration {
		u.id = c.m.fresh()
	}
	return u
}

// Scramble fills a buffer with random bytes.
func (c *Call) Scramble(buffer Value) {
	if s, ok := buffer.(*slice); ok {
		c.m.store(s.array.element(s.offset), c.Random(ir.Int))
	} else {
		c.Set(buffer, "[]", c.Random(ir.Int))
	}
}

// Until returns the time from now until t.
func (c *Call) Until(t Value) Value {
	if n, ok := t.(*number); ok && n.marks&clock != 0 {
		until := *n
		until.marks &^= clock
		return &until
	}
	if _, ok := t.(*deadline); ok {
		return &number{n: int64(time.Second), marks: span | guess | clock, id: c.m.fresh()}
	}
	return c.m.newUnknown(ir.Duration, marksOf(t)&spreading|opaque|clock)
}

// Default returns a setting that starts as v.
func (c *Call) Default(v Value, class ir.Class) Value {
	if class == ir.Duration && !c.IsSet(v) {
		return &number{marks: span | soft}
	}
	return c.m.unsettled(v, class, 0, maxEmbedding)
}

// Allowance returns an unknown value of a shared counter or limiter, which is a
// retry budget if a retry depends on it.
func (c *Call) Allowance(class ir.Class) Value { return c.m.newUnknown(class, tally) }

// Likely returns a boolean that has the given value unless something unusual happens.
func Likely(value bool) Value { return &truth{value: value, firm: likely} }

// Told returns a number or string that a failing peer has sent, in a rehearsal.
func (c *Call) Told(v Value) Value {
	if text, ok := v.(Text); ok {
		u := c.m.derived(ir.String, text.identity(), failure)
		u.text, u.whole, u.exact = string(text), true, true
		return u
	}
	n := *c.m.numberOf(v, ir.Int)
	n.marks |= failure
	return &n
}

// Constant returns the Go string or integer that v is known to be, or nil.
func (c *Call) Constant(v Value) any {
	if n, ok := unbox(v).(*number); ok && n.marks&(guess|random|span) == 0 && !n.float {
		return n.n
	}
	if text, known := textOf(v); known && v != Zero {
		return text
	}
	return nil
}
