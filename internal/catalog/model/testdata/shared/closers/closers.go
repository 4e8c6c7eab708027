// Package closers knows a modelled library only through another.
package closers

import "example.com/bucket"

func ClosingSendsNothing() error { return bucket.Open("logs").Close() } // want call/none
