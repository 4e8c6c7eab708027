package statsd

import (
	"net/http"

	"github.com/DataDog/datadog-go/v5/statsd"
)

func Counted() {
	client, _ := statsd.New("agent:8125")
	defer client.Close()
	count(client)
	http.Get("http://backend/") // want notimeout/call
	client.Flush()
}

func count(client statsd.ClientInterface) { client.Incr("requests", nil, 1) }
