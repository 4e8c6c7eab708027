# Events go out from a goroutine, or within the synchronous transport's 30s. The rest is read from the source.
version: 1
packages: [github.com/getsentry/sentry-go]
local: [Init, NewClient]
