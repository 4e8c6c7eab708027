package storage

import "example.com/bucket"

func Wrapped() {
	b := bucket.Open("carts") // want notimeout/joint `a client or a context`
	b.Delete("a")             // want notimeout/call
	b.Delete("b")             // want notimeout/call
}
