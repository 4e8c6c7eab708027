package servers

import "net/http"

type proxy struct{ server *http.Server }

func SeemsToHaveNoServer() error {
	return new(proxy).server.ListenAndServe() // want notimeout/unknown
}
