package slow

import (
	"net/http"
	"time"
)

// Ask lets its peer think for a minute.
func Ask(url, _ string) error {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = time.Minute
	client := &http.Client{Transport: transport} // found
	resp, err := client.Post(url, "", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// AskWithin lets it think for as long as its caller says.
func AskWithin(url string, patience time.Duration) error {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = patience
	client := &http.Client{Transport: transport} // found
	resp, err := client.Post(url, "", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
