package choices

import (
	"net/http"
	"os"
	"time"
)

type (
	enrolment struct{ Device string }
	farewell  struct{ Device string }
)

// Code that cannot be seen fills in whichever of several messages it is given.
func EitherMessage(decode func(any) error) {
	var message any = &enrolment{}
	if os.Getenv("LEAVING") != "" {
		message = &farewell{}
	}
	decode(message)
	client := &http.Client{Timeout: time.Second}
	if e, ok := message.(*enrolment); ok && e.Device != "" {
		client = &http.Client{} // want notimeout/client
	}
	client.Get("http://devices") // want notimeout/fine
}

// A list of any is a list of interface{}.
func EitherSpelling(urls []any) {
	var list any = urls
	client := &http.Client{Timeout: time.Second}
	if _, ok := list.([]interface{}); ok {
		client = &http.Client{} // want notimeout/client
	}
	client.Get("http://devices")
}
