package main

import (
	"net/http"
	"sync"
)

func fromAPool(url string) {
	pool := sync.Pool{New: func() any { return &http.Client{} }} // want notimeout/client
	pool.Get().(*http.Client).Get(url)
}

func forEachInAMap(url string) {
	var clients sync.Map
	clients.Store(url, &http.Client{}) // want notimeout/client
	clients.Range(func(_, client any) bool {
		client.(*http.Client).Get(url)
		return true
	})
}
