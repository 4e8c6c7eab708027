package trace

// Drivers is a set of kinds of SQL driver.
type Drivers uint8

// The members of Drivers.
const (
	EmbeddedDriver Drivers = 1 << iota // it runs in the process
	RemoteDriver
	LimitedDriver // a remote one that puts a deadline on every read, unless it is told not to
	RemoteClient  // it talks SQL by itself, and registers no driver
)
