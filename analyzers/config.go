package analyzers

import "time"

// DefaultFixTimeout is the limit that a fix adds unless told otherwise.
const DefaultFixTimeout = 30 * time.Second

// Config holds the settings that every driver shares. The zero value is the
// default.
type Config struct {
	// Strict also reports unknowns and the kinds that are off by default.
	Strict bool
	// Tests also reports findings in test files.
	Tests bool
	// Enable and Disable list rules ("naiveretry") or kinds
	// ("naiveretry/no-jitter"). Enable adds to the defaults. A kind overrides
	// its rule, and otherwise Disable wins.
	Enable, Disable []string
	// Helpers makes retry fixes call resil.
	Helpers bool
	// FixTimeout is the limit that a fix adds.
	FixTimeout time.Duration
	// Named reports whether the user asked for the package by name. Such a
	// package counts as the user's own even if it belongs to another module or
	// to the standard library. It may be nil.
	Named func(path string) bool
}
