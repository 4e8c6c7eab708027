package joints

import "net/http"

type tester struct {
	client http.Client // want notimeout/joint `2 calls`
	url    string
}

func (t *tester) Once()  { t.client.Get(t.url) }  // want notimeout/call
func (t *tester) Twice() { t.client.Head(t.url) } // want notimeout/call
