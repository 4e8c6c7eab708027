package machine

import "github.com/resilint/resilint/internal/ir"

func (m *Machine) concatenate(x, y Value) Value {
	a, knownA := textOf(x)
	b, knownB := textOf(y)
	text := (a + b)[:min(len(a)+len(b), ir.MaxText)]
	if knownA && knownB && marksOf(x)|marksOf(y) == 0 && len(text) < ir.MaxText {
		return Text(text)
	}
	u := m.derived(ir.String, mix(x.identity(), y.identity()), (marksOf(x)|marksOf(y))&spreading)
	u.text = text
	return u
}

// textOf returns the constant parts of a string, and whether that is all of it.
func textOf(v Value) (string, bool) {
	switch v := unbox(v).(type) {
	case Text:
		return string(v), len(v) < ir.MaxText
	case constant:
		return "", true
	case *unknown:
		return v.text, v.exact
	case *oneOf:
		if alts := alternatives(v); len(alts) == 1 {
			text, _ := textOf(alts[0])
			return text, false
		}
	}
	return "", false
}
