package choices

import "net/http"

type target = string

// callHook tells functions apart by their types, in which neither names nor aliases count.
func callHook(hook any, client *http.Client) {
	switch hook := hook.(type) {
	case func(*http.Client, string):
		hook(client, "http://a/")
	case func(*http.Client, []uint8):
		hook(client, nil)
	}
}

func ByTheHooksType() {
	callHook(func(c *http.Client, url target) { c.Get(url) }, &http.Client{})           // want notimeout/client
	callHook(func(c *http.Client, url []byte) { c.Get(string(url)) }, new(http.Client)) // want notimeout/client
}

func clientFor(separator any) *http.Client {
	if _, isByte := separator.(uint8); isByte {
		return &http.Client{} // want notimeout/client
	} else if text, _ := separator.(string); text != "" {
		return &http.Client{} // want notimeout/client
	}
	return nil
}

// A byte is a uint8, and a line break is not the empty string.
func BySeparator() {
	clientFor(byte(',')).Get("http://a/")
	clientFor("\n").Get("http://b/")
}
