package effects

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/caps"
	"github.com/resilint/resilint/internal/engine/ir"
)

// Values makes values that say where they come from.
type Values struct{ w *World }

func (x Values) unknown(class ir.Class, marks abs.Marks) abs.Value {
	return x.w.M.Heap.NewUnknown(class, marks)
}

// Unknown returns a value that cannot be worked out, and may differ each time.
func (x Values) Unknown(class ir.Class) abs.Value { return x.unknown(class, abs.Opaque) }

// Setting returns an unknown value that stays the same.
func (x Values) Setting(class ir.Class) abs.Value { return x.unknown(class, 0) }

// Input returns an unknown value that a client chose.
func (x Values) Input(class ir.Class) abs.Value { return x.unknown(class, abs.Input) }

// Callers returns an unknown value that the entry's caller supplies.
func (x Values) Callers(class ir.Class) abs.Value { return x.unknown(class, abs.Callers) }

// Random returns an unknown value that is different each time.
func (x Values) Random(class ir.Class) abs.Value { return x.unknown(class, abs.Random) }

// Allowance returns an unknown value of a shared counter or limiter, which is a
// retry budget if a retry depends on it.
func (x Values) Allowance(class ir.Class) abs.Value { return x.unknown(class, abs.Tally) }

// Reply returns an unknown value that the peer sent. As an error, it is the one
// that an operation may return in a survey.
func (x Values) Reply(class ir.Class) abs.Value {
	m, marks := x.w.M, abs.Reply|abs.Input|abs.Opaque
	if class == ir.Error {
		return m.UnknownResults(ir.Classes(ir.Error), m.Heap.Fresh(), abs.Reply, nil)
	}
	if m.Reached && x.w.Play.Cause != nil {
		marks |= abs.Failure
	}
	return x.unknown(class, marks)
}

// Moved returns how many bytes a whole transfer has had.
func (x Values) Moved() abs.Value {
	count := x.Reply(ir.Int).(*abs.Unknown)
	return count.With(count.Marks | abs.Moved)
}

// Told returns a number or string that a failing peer has sent, in a rehearsal.
func (x Values) Told(v abs.Value) abs.Value {
	if text, ok := v.(abs.Text); ok {
		u := x.w.M.Heap.Derived(ir.String, text.Identity(), abs.Failure)
		u.Text, u.Whole, u.Exact = string(text), true, true
		return u
	}
	n := abs.NumberOf(v, ir.Int)
	return n.With(n.Marks | abs.Failure)
}

// Default returns a setting that starts as v.
func (x Values) Default(v abs.Value, class ir.Class) abs.Value {
	if class == ir.Duration && !abs.IsSet(v) {
		return &abs.Number{Marks: abs.Span | abs.Soft}
	}
	return x.w.M.Heap.Unsettled(v, class)
}

// Format returns a string that is made of the operands.
func (x Values) Format(operands ...abs.Value) abs.Value {
	s := x.w.M.Heap.Computed(ir.String, "", operands...)
	for _, v := range operands {
		if text, _ := abs.TextOf(v); len(s.Text) < caps.Text {
			s.Text += text
		}
	}
	return s
}

// Bulk returns data that may be of any size, such as the contents of a file.
func (x Values) Bulk(data abs.Value) abs.Value {
	u := x.w.M.Heap.Computed(ir.Slice, "", data)
	u.Marks |= abs.Bulk
	return u
}

// IsBulk reports whether v was made from what Bulk returned.
func (x Values) IsBulk(v abs.Value) bool {
	_, marks := x.w.M.Heap.Fingerprint(v)
	return marks&abs.Bulk != 0
}

// Scramble fills a buffer with random bytes.
func (x Values) Scramble(buffer abs.Value) { x.w.M.Heap.Scramble(buffer) }

// Fill has a buffer hold what has been read into it.
func (x Values) Fill(buffer abs.Value) { x.w.M.Heap.Fill(buffer, abs.Opaque) }

// Variable returns a pointer to a new variable that no finding can name.
func (x Values) Variable() abs.Value { return x.w.M.Heap.NewCell(ir.Struct, "") }

// Slice returns a slice of the values.
func (x Values) Slice(values ...abs.Value) abs.Value { return x.w.M.Heap.NewSlice(values, 0) }

// OneOf returns a value that stands for any of the values.
func (x Values) OneOf(values []abs.Value) abs.Value { return x.w.M.Heap.JoinAll(values) }

// batchesText tags an iterator whose items are each of limited size.
const batchesText = "batches"

// Batches returns an iterator over parts of a slice that are each of limited size.
func (x Values) Batches(of abs.Value) abs.Value {
	iterator := x.w.M.Heap.NewUnknown(ir.Function, abs.Inherited(of))
	iterator.Text = batchesText
	return iterator
}
