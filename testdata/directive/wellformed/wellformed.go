// Package wellformed has correct directives, and text that only looks like one.
package wellformed

//resilint:ignore notimeout,lostdeadline runs by hand
func TwoRules() {}

type Gateway struct{}

// OnAMethod is called through a gateway and a mesh.
//
//resilint:deadline 1m30s
//resilint:retries 3
func (Gateway) OnAMethod() {}

// InProse mentions //resilint:ignore in a sentence.
func InProse() {}

func InAString() string { return "//resilint:ignore" }
