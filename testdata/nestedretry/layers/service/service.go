// Package service is the middle layer.
package service

import (
	"math/rand/v2"
	"net/http"
	"time"

	"fixtures/nestedretry/layers/storage"
)

// Exists tries the storage layer three times.
func Exists(c *http.Client, u string) (err error) {
	for n := range 3 { // want nestedretry/multiplied `9 requests \(3 × 3\)`
		if err = storage.Stat(c, u); err == nil {
			break
		}
		time.Sleep(rand.N(time.Second << n))
	}
	return err
}
