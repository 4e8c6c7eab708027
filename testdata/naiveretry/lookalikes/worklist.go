package lookalikes

import (
	"container/list"
	"net/http"
	"time"
)

type site struct{ Address string }

type page struct{ site *site }

// Every page has a site, and not the same one.
func Crawl(first string, indexed chan struct{}) {
	client, pages := &http.Client{Timeout: time.Second}, list.New()
	pages.PushBack(page{&site{first}})
	for pages.Front() != nil {
		next := pages.Remove(pages.Front()).(page)
		if _, err := client.Get(next.site.Address); err != nil {
			continue
		}
		<-indexed
	}
}
