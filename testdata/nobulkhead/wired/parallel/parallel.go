// Package parallel runs a function on each item, and knows nothing of the network.
package parallel

import "sync"

func Each[T any](items []T, f func(T)) {
	var wg sync.WaitGroup
	for _, item := range items {
		wg.Go(func() { f(item) })
	}
	wg.Wait()
}

func AtMost[T any](n int, items []T, f func(T)) {
	slots := make(chan struct{}, n)
	Each(items, func(item T) {
		slots <- struct{}{}
		defer func() { <-slots }()
		f(item)
	})
}
