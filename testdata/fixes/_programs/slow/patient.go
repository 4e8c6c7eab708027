package slow

import (
	"bytes"
	"context"
	"encoding/json"
	"net"
	"net/http"
	"net/url"
	"strings"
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

// Greet allows a minute for the handshake, so a shorter limit on the whole call would cut that off.
func Greet(url, _ string) error {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.TLSHandshakeTimeout = time.Minute
	client := &http.Client{Transport: transport} // found
	resp, err := client.Post(url, "", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// Wake allows as much for the dial.
func Wake(url, _ string) error {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.DialTLSContext = (&net.Dialer{Timeout: time.Minute}).DialContext
	client := &http.Client{Transport: transport} // found
	resp, err := client.Post(url, "", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// WakeBy hides that dial in a function.
func WakeBy(url, _ string) error {
	transport, dialer := http.DefaultTransport.(*http.Transport).Clone(), &net.Dialer{Timeout: time.Minute}
	transport.DialTLSContext = func(ctx context.Context, _, address string) (net.Conn, error) {
		return dialer.DialContext(ctx, "tcp4", address)
	}
	client := &http.Client{Transport: transport} // found
	resp, err := client.Post(url, "", nil)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func LongPollByValues(address, _ string) error {
	query := url.Values{"wait": {"5m"}}
	resp, err := http.Post(address+"?"+query.Encode(), "", nil) // found
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func LongPollByBody(url, _ string) error {
	resp, err := http.Post(url, "application/json", strings.NewReader(`{"timeout": 300}`)) // found
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func waitingAt(address string) string { return address + "?" + url.Values{"wait": {"5m"}}.Encode() }

func LongPollByHelper(url, _ string) error {
	resp, err := http.Post(waitingAt(url), "", nil) // found
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func LongPollByPath(url, _ string) error {
	resp, err := http.Post(url+"/jobs/1/wait", "", nil) // found
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

type updates struct {
	Seconds int `json:"timeout,omitempty"`
}

func LongPollByField(url, _ string) error {
	body, _ := json.Marshal(updates{300})
	resp, err := http.Post(url, "application/json", bytes.NewReader(body)) // found
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

// WithinAMinute is ready to wait that long.
func WithinAMinute(url, _ string) error {
	done := make(chan error, 1)
	go func() {
		resp, err := http.Post(url, "", nil) // found
		if err == nil {
			err = resp.Body.Close()
		}
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return http.ErrHandlerTimeout
	}
}
