package main

import (
	"net/http"
	"os"
	"time"

	"go.uber.org/dig"
)

type clients struct {
	dig.Out
	Patient *http.Client `name:"patient"`
	Prompt  *http.Client
}

func newClients() clients {
	return clients{
		Patient: &http.Client{}, // want notimeout/client
		Prompt:  &http.Client{Timeout: time.Second},
	}
}

type getter interface {
	Get(url string) (*http.Response, error)
}

type wanted struct {
	dig.In
	Patient *http.Client `name:"patient"`
	Getter  getter       `name:"getter"`
	Absent  *http.Client `name:"absent" optional:"true"`
}

func main() {
	container := dig.New()
	container.Provide(newClients)
	container.Provide(func() *http.Client { return &http.Client{Timeout: time.Minute} }, dig.As(new(getter)), dig.Name("getter"))
	container.Invoke(func(prompt *http.Client, w wanted) {
		prompt.Get("http://rates") // want notimeout/fine
		w.Patient.Get("http://audit")
		w.Getter.Get("http://stock") // want notimeout/fine
		w.Absent.Get("http://mail")  // want notimeout/unknown
	})
	chosenBySettings(os.Getenv("STORE"))
}

type store interface{ load() }

type (
	near struct{ client *http.Client }
	far  struct{ client *http.Client }
)

func (s near) load() { s.client.Get("http://near") } // want notimeout/fine
func (s far) load()  { s.client.Get("http://far") }

func chosenBySettings(kind string) {
	container := dig.New()
	if kind == "near" {
		container.Provide(func() store { return near{&http.Client{Timeout: time.Second}} })
	} else {
		container.Provide(func() store { return far{&http.Client{}} }) // want notimeout/client
	}
	container.Invoke(func(s store) { s.load() })
}
