// Package jobs keeps objects where no path to their methods can be followed.
package jobs

import "sync"

var registry sync.Map

func Register(name string, job any) { registry.Store(name, job) }
