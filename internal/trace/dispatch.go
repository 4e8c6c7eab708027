package trace

// A Dispatch is a call through an interface whose target a survey did not see.
type Dispatch struct {
	Site   Site
	Method string // of the interface, as "import/path:Type.Name"
	// Bare reports that on some path it gets neither a deadline nor the context of a caller.
	Bare bool
	// Limited reports that on some path it gets a deadline.
	Limited bool
	// Serves reports that a handler makes it, and Works that a worker does.
	Serves, Works bool
}

// A Duty is what a method leaves to whoever calls it, so that its calls end in time.
type Duty struct {
	// Context has the calls that only the context which it is given can bound, and Passes the
	// calls through interfaces to which it hands that context.
	Context []Site
	Passes  []Dispatch
	// Other has the calls that lack a limit of their own whatever that context is.
	Other []Site
}
