package copies

import "net/http"

func send(client http.Client, url string) { client.Get(url) }

func CopyOfTheDefaultClient(url string) {
	send(*http.DefaultClient, url) // want notimeout/client
}
