package handedover

import (
	"context"
	"net/http"
)

// A Sink is what a plug-in reports to.
type Sink interface {
	Report(ctx context.Context) error
}

// A Plugin is implemented in other packages of the user's.
type Plugin interface{ Attach(Sink) }

type remoteSink struct{ client *http.Client }

func (s *remoteSink) Report(ctx context.Context) error {
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	_, err := s.client.Do(request) // want notimeout/fine
	return err
}

// The plug-in supplies the context, and is judged where it does.
func Connect(p Plugin) { p.Attach(&remoteSink{&http.Client{}}) }
