package validator

import (
	"net/http"

	"github.com/go-playground/validator/v10"
)

type order struct {
	Callback string `validate:"reachable"`
}

func Check(o order) error {
	v := validator.New()
	v.RegisterValidation("reachable", func(field validator.FieldLevel) bool {
		_, err := http.Head(field.Field().String()) // want notimeout/call
		return err == nil
	})
	return v.Struct(o)
}

type settings struct {
	Host   string `validate:"required"`
	Client interface {
		Head(string) (*http.Response, error)
	}
}

// It is no decoder, so what it checks stays as it was.
func ClientStaysUnset(host string) error {
	s := &settings{Host: host}
	if err := validator.New().Struct(s); err != nil {
		return err
	}
	client := s.Client
	if client == nil {
		client = &http.Client{} // want notimeout/client
	}
	_, err := client.Head(s.Host)
	return err
}
