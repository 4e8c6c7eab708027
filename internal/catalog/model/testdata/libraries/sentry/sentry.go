package sentry

import "github.com/getsentry/sentry-go"

func Start() error { // want call/none
	return sentry.Init(sentry.ClientOptions{Dsn: "https://key@errors.example/1"})
}
