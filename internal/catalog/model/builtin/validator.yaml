# It imports the network to parse addresses. A few tags resolve one, within the resolver's own limit.
version: 1
packages: ["github.com/go-playground/validator/v*"]
whole: true
local: ["*", "*.*"]
