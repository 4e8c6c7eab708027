package holders

import (
	"net/http"
	"sync/atomic"
	"time"
)

type reloadable struct{ client atomic.Pointer[http.Client] }

func InAtomicPointer(u string) {
	var r reloadable
	r.client.Store(&http.Client{}) // want notimeout/client
	r.client.Load().Get(u)
}

func SwappedForOneWithTimeout(u string) {
	var r reloadable
	r.client.Store(&http.Client{})
	r.client.Swap(&http.Client{Timeout: time.Second})
	r.client.Load().Get(u) // want notimeout/fine
}

func InAtomicValue(u string) {
	var held atomic.Value
	held.Store(&http.Client{}) // want notimeout/client
	held.Load().(*http.Client).Get(u)
}

func StoredElsewhere(u string, start func()) {
	var r reloadable
	start()
	r.client.Load().Get(u) // want notimeout/unknown
}
