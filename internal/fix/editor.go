// Package fix builds the text edits that mend findings.
package fix

import (
	"time"

	"golang.org/x/tools/go/analysis"
)

// Options choose how fixes are written.
type Options struct {
	Helpers bool          // call resil even where the package does not import it yet
	Timeout time.Duration // the limit that a fix adds
}

// An Editor builds the fixes of one package, for all rules.
type Editor struct {
	pass    *analysis.Pass
	options Options
}

// NewEditor returns an editor for the package of pass.
func NewEditor(pass *analysis.Pass, options Options) *Editor {
	return &Editor{pass: pass, options: options}
}
