// Package noway calls a library that has no way to take a context.
package noway

import (
	"context"

	"rig/metadata"
)

func Authorise(context.Context) error { return metadata.Token() }
