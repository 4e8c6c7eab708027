// Command caches keeps its clients in caches that are still empty when it starts.
package main

import (
	"net/http"
	"os"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	cache "github.com/patrickmn/go-cache"
)

type tenant struct{ Client *http.Client }

type clients struct {
	plain, foreign map[string]*http.Client
	shared, eager  sync.Map
	recent         *lru.Cache[string, *tenant]
	expiring       *cache.Cache
}

func (c *clients) fromMap(host string) *http.Client {
	if client, ok := c.plain[host]; ok {
		return client
	}
	client := &http.Client{Timeout: time.Second}
	c.plain[host] = client
	return client
}

// What is in this map is not made here, so the fallback says nothing of it.
func (c *clients) orFallback(host string) *http.Client {
	if client, ok := c.foreign[host]; ok {
		return client
	}
	return &http.Client{Timeout: time.Second}
}

func (c *clients) fromSyncMap(host string) *http.Client {
	if client, ok := c.shared.Load(host); ok {
		return client.(*http.Client)
	}
	client := &http.Client{Timeout: time.Second}
	c.shared.Store(host, client)
	return client
}

func (c *clients) loadOrStore(host string) *http.Client {
	client, _ := c.eager.LoadOrStore(host, &http.Client{}) // want notimeout/client
	return client.(*http.Client)
}

func (c *clients) fromLRU(host string) *http.Client {
	if t, ok := c.recent.Get(host); ok {
		return t.Client
	}
	t := &tenant{&http.Client{Timeout: time.Second}}
	c.recent.Add(host, t)
	return t.Client
}

func main() {
	recent, _ := lru.New[string, *tenant](8)
	c := &clients{plain: map[string]*http.Client{}, foreign: map[string]*http.Client{}, recent: recent, expiring: cache.New(time.Hour, time.Hour)}
	host := os.Args[1]
	c.fromMap(host).Get(host)     // want notimeout/fine
	c.orFallback(host).Get(host)  // want notimeout/unknown
	c.fromSyncMap(host).Get(host) // want notimeout/fine
	c.loadOrStore(host).Get(host)
	c.fromLRU(host).Get(host) // want notimeout/fine

	c.expiring.SetDefault(host, &http.Client{}) // want notimeout/client
	if client, ok := c.expiring.Get(os.Args[2]); ok {
		client.(*http.Client).Get(host)
	}

	// A cache for all things may hold more than is seen.
	var mixed sync.Map
	mixed.Store("tenant", &tenant{})
	if client, ok := mixed.Load(host); ok {
		client.(*http.Client).Get(host) // want notimeout/unknown
	}
}
