// Package wired gives one package's client to another's callback.
package wired

import (
	"fixtures/flow/wired/exporter"
	"fixtures/flow/wired/peers"
)

func Patient() { register(&exporter.Up{Client: peers.Patient()}) } // want notimeout/client

// A callback that has its limit is left to its own package.
func Brisk() { register(&exporter.Up{Client: peers.Brisk()}) } // want call/none

func Watched() { exporter.Watch(peers.Idle()) } // want notimeout/client
