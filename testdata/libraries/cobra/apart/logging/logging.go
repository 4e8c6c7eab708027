package logging

import "context"

func Background() context.Context { return context.Background() }
