// Package reconnects uses a library whose every call has the same fault.
package reconnects

import (
	"time"

	"example.com/bucket/drop"
)

var box = &drop.Box{Addr: "drop.example:21", Timeout: time.Second}

func Put(name string) error {
	return box.Put(name) // want notimeout/fine notimeout/connection notimeout/joint `the library sets no deadline.*2 calls`
}

func Remove(name string) error {
	return box.Remove(name) // want notimeout/fine notimeout/connection
}
