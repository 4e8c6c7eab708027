package excused

import (
	"context"
	"net/http"
	"time"
)

var registry = &http.Client{Timeout: time.Second}

func beat(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
}

func DeregistersOnceItsLoopHasStopped(ctx context.Context) {
	beat(ctx)
	registry.Get("http://registry/leave")
}

func rest(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(time.Second):
	}
}

func GoesOnAfterARest(ctx context.Context) {
	rest(ctx)
	registry.Get("http://registry/peers") // want lostdeadline/omitted
}
