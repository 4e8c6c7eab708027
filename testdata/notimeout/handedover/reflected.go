package handedover

import (
	"context"
	"net/http"
	"reflect"
)

type probe struct{}

func (*probe) Ping(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://a.example", nil)
	_, err := http.DefaultClient.Do(req) // want notimeout/fine
	return err
}

// To ask whether it is nil is not to call its methods.
func OnlyAsked(skip func()) { // want call/none
	if reflect.ValueOf(&probe{}).IsNil() || reflect.ValueOf(&probe{}) == reflect.Zero(reflect.TypeOf(&probe{})) {
		skip()
	}
}

type command struct{}

func (*command) Run(ctx context.Context) error {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "https://a.example", nil)
	_, err := http.DefaultClient.Do(req) // want notimeout/unknown
	return err
}

func CalledByName(name string, args []reflect.Value) { // want call/none
	reflect.ValueOf(&command{}).MethodByName(name).Call(args)
}
