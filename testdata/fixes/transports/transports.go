// Package transports gives the default transport a limit that a new timeout must leave room for.
package transports

import (
	"net/http"
	"time"
)

func init() { http.DefaultTransport.(*http.Transport).ResponseHeaderTimeout = 5 * time.Minute }

func Ask() error {
	client := &http.Client{}
	resp, err := client.Post("http://a.test", "", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
