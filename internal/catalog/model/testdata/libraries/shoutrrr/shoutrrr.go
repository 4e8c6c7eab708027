package shoutrrr

import "github.com/containrrr/shoutrrr/pkg/router"

func Send(sender *router.ServiceRouter) {
	sender.Send("deployed", nil) // want notimeout/fine
}
