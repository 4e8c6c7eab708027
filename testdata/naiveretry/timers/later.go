package timers

import (
	"io"
	"net/http"
	"time"
)

var stock = &http.Client{Timeout: time.Second}

func refresh() error {
	resp, err := stock.Get("http://stock")
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.ReadAll(resp.Body) // want call/none
	return err
}

type Cache struct{ timer *time.Timer }

func (c *Cache) RetriesThroughAMethodValue() {
	if refresh() != nil {
		c.timer = time.AfterFunc(time.Second, c.RetriesThroughAMethodValue) // want naiveretry/fixed-pause
	}
}

func (c *Cache) PollsThroughAMethodValue() {
	refresh()
	c.timer = time.AfterFunc(time.Minute, c.PollsThroughAMethodValue)
}

func RetriesThroughAVariable() {
	var try func()
	try = func() {
		if refresh() != nil {
			time.AfterFunc(time.Second, try) // want naiveretry/fixed-pause
		}
	}
	try()
}
