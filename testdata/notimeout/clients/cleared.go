package clients

import (
	"net/http"
	"time"
)

func ClearedWhicheverIsChosen(patient bool) error {
	client := &http.Client{Timeout: time.Second} // want notimeout/client `where it is given a zero \(cleared.go:13\)`
	if patient {
		client = &http.Client{Timeout: time.Minute} // want notimeout/client
	}
	client.Timeout = 0
	return closed(client.Get("http://a.test"))
}

func SetWhicheverIsChosen(pooled bool) error {
	client := &http.Client{}
	if pooled {
		client = &http.Client{Transport: &http.Transport{}}
	}
	client.Timeout = time.Second
	return closed(client.Get("http://a.test")) // want notimeout/fine
}

func SetOnOnePath(hurried bool) error {
	client := &http.Client{} // want notimeout/client `set its Timeout$`
	if hurried {
		client.Timeout = time.Second
	}
	return closed(client.Get("http://a.test"))
}

func SetOnAPathThatReturns(hurried bool) error {
	client := &http.Client{} // want notimeout/client `set its Timeout$`
	if hurried {
		client.Timeout = time.Second
		return nil
	}
	return closed(client.Get("http://a.test"))
}
