package streams

import (
	"context"
	"encoding/json"
	"net/http"
	"time"
)

func items(client *http.Client) (all []string, err error) {
	resp, err := client.Get("http://stock/items")
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	decoder := json.NewDecoder(resp.Body)
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	for decoder.More() {
		var item string
		if err := decoder.Decode(&item); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	return all, nil
}

func ReadsAnArrayItemByItem() {
	items(&http.Client{}) // want notimeout/client
}

// It is a poll, and no stream that reconnects.
func PollsForItemsUnderALimit() {
	for {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		req, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://stock/items", nil)
		if resp, err := http.DefaultClient.Do(req); err == nil { // want notimeout/fine
			for decoder := json.NewDecoder(resp.Body); decoder.More(); {
				decoder.Decode(new(string))
			}
			resp.Body.Close()
		}
		cancel()
		time.Sleep(time.Minute)
	}
}
