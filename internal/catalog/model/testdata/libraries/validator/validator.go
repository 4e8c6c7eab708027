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
