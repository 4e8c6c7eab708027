package shoutrrr

import (
	"github.com/containrrr/shoutrrr"
	"github.com/containrrr/shoutrrr/pkg/router"
)

func Send(sender *router.ServiceRouter) {
	sender.Send("deployed", nil) // want notimeout/fine
}

func WithoutTheRouter(url string) {
	shoutrrr.Send(url, "deployed") // want notimeout/call `use a form of the call that takes a client` notimeout/connection
}
