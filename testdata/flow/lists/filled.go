package lists

import (
	"encoding/json"
	"io"
	"log"
	"net/http"
	"time"
)

func decode(r io.Reader, into any) error { return json.NewDecoder(r).Decode(into) }

// The compiler reads urls after the call.
func page(r io.Reader) ([]string, error) {
	urls := make([]string, 0, 5)
	return urls, decode(r, &urls)
}

func EachOfAPage(r io.Reader) {
	urls, _ := page(r)
	for _, url := range urls {
		http.Get(url) // want notimeout/call
	}
}

type listing struct{ More bool }

func ask(r io.Reader) (l listing, err error) { return l, decode(r, &l) }

func IfThereIsMore(r io.Reader) {
	if l, _ := ask(r); l.More {
		http.Get("http://backend/more") // want notimeout/call
	}
}

// A copy that a statement of its own has made is not filled in.
func clientBefore(r io.Reader) (*http.Client, error) {
	client := &http.Client{Timeout: time.Second}
	replace := func() error { client = new(http.Client); return decode(r, new(any)) }
	before := client
	return before, replace()
}

func CopiedFirst(r io.Reader) {
	client, _ := clientBefore(r)
	client.Get("http://backend/") // want notimeout/fine
}

// The loop's exit meets the path that goes past the loop.
func EachOfAllPages(r io.Reader, token string) {
	all := []string{}
	if token != "" {
		for {
			urls, err := page(r)
			if err != nil {
				log.Print(err)
			}
			if len(urls) == 0 {
				break
			}
			all = append(all, urls...)
		}
	}
	for _, url := range all {
		http.Get(url) // want notimeout/call
	}
}
