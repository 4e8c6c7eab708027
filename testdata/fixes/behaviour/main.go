// Behaviour is run before and after its fixes, as "behaviour SCENARIO URL".
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"time"
)

func main() {
	scenarios := map[string]func(string) error{"print": show, "retry": retry, "put": put}
	if err := scenarios[os.Args[1]](os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func show(url string) error {
	body, err := open(url)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(os.Stdout, body)
	return err
}

func open(url string) (io.ReadCloser, error) {
	resp, err := http.Get(url)
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}

var client = &http.Client{Timeout: time.Minute}

func retry(url string) error {
	last := errors.New("no attempt")
	for attempt := range 6 {
		resp, err := client.Get(url)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode == http.StatusOK {
			return nil
		}
		last = fmt.Errorf("attempt %d: %s", attempt, resp.Status)
		time.Sleep(40 * time.Millisecond)
	}
	return last
}

func put(url string) error {
	body := bytes.NewBufferString("payload")
	for attempt := range 2 {
		req, err := http.NewRequest(http.MethodPut, url, body)
		if err != nil {
			return err
		}
		resp, err := client.Do(req)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode != http.StatusBadGateway {
			break
		}
		time.Sleep(rand.N(time.Millisecond << attempt))
	}
	return nil
}
