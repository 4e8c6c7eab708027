package clients

import (
	"context"
	"math"
	"net/http"
)

func TimeoutOfCenturies() {
	client := &http.Client{Timeout: math.MaxInt64} // want notimeout/client
	client.Get("http://a/")
}

func DeadlineInCenturies() {
	ctx, cancel := context.WithTimeout(context.Background(), math.MaxInt64)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, "GET", "http://a/", nil)
	http.DefaultClient.Do(request) // want notimeout/context
}
