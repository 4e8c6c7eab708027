// Package peers calls each of the peers that its caller's resolver gives.
package peers

import "net/http"

type Resolver interface {
	Resolve(key string) ([]*http.Client, error)
}

func Ask(r Resolver, key string) error {
	clients, err := r.Resolve(key)
	if err != nil {
		return err
	}
	for _, client := range clients {
		resp, err := client.Get("http://a.test") // want notimeout/fine
		if err != nil {
			return err
		}
		resp.Body.Close()
	}
	return nil
}
