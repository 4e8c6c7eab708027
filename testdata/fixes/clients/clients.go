// Package clients has clients without a timeout, made in each way.
package clients

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/go-resty/resty/v2"
	"github.com/hashicorp/go-retryablehttp"
)

var shared = &http.Client{
	Transport: &http.Transport{IdleConnTimeout: time.Minute}, // pooled
}

func Shared() (int, error) { return status(shared.Get("http://a.test")) }

func Empty() (int, error) {
	client := http.Client{}
	return status(client.Get("http://a.test"))
}

func Declared() (int, error) {
	var client http.Client
	return status(client.Get("http://a.test"))
}

func Allocated() (int, error) {
	return status(new(http.Client).Get("http://a.test"))
}

func Zeroed() (int, error) {
	client := &http.Client{Timeout: time.Second}
	client.Timeout = 0
	return status(client.Get("http://a.test"))
}

func TooLate() (int, error) {
	client := &http.Client{}
	resp, err := client.Get("http://a.test")
	client.Timeout = time.Second
	return status(resp, err)
}

func Dialer() (net.Conn, error) {
	dialer := net.Dialer{KeepAlive: time.Minute}
	return dialer.Dial("tcp", "a.test:1")
}

func Resty() error {
	_, err := resty.New().R().Get("http://a.test")
	return err
}

func Standard() (int, error) {
	retrying := retryablehttp.NewClient()
	client := retrying.StandardClient()
	return status(client.Get("http://a.test"))
}

// With a timeout alone, this call would be lostdeadline's.
func Dropped(ctx context.Context) (int, error) {
	client := &http.Client{}
	return status(client.Get("http://a.test"))
}

// The long deadline must not be cut short.
var mixed = &http.Client{}

func Quick() (int, error) { return status(mixed.Get("http://a.test")) }

func Slow() error {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://a.test/report", nil)
	if err != nil {
		return err
	}
	resp, err := mixed.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Events(handle func(string)) error {
	client := &http.Client{} // no fix: a timeout would end the stream
	resp, err := client.Get("http://a.test/events")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	for lines := bufio.NewScanner(resp.Body); lines.Scan(); {
		handle(lines.Text())
	}
	return nil
}

type Feed struct{ Client *http.Client }

func Status() (int, error) {
	feed := Feed{Client: &http.Client{}} // no fix: Follow's caller may read for ever
	return status(feed.Client.Get("http://a.test"))
}

func (f Feed) Follow(ctx context.Context) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://a.test/feed", nil)
	if err != nil {
		return nil, err
	}
	resp, err := f.Client.Do(req)
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}

func status(resp *http.Response, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	return resp.StatusCode, resp.Body.Close()
}

func unlimit(client *http.Client) { client.Timeout = 0 }

func ZeroedElsewhere() (int, error) {
	client := &http.Client{Timeout: time.Second} // no fix: a new value would be cleared too
	unlimit(client)
	return status(client.Get("http://a.test"))
}
