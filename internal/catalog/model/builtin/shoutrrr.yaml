# The router gives up on each service by a timer, whatever that service's client does.
version: 1
packages: ["github.com/{containrrr,nicholas-fedor}/shoutrrr/pkg/router"]
client:
  calls: ["ServiceRouter.{Send,SendItems,Flush}"]
  timeout: {default: 10s, fields: [ServiceRouter.Timeout]}
