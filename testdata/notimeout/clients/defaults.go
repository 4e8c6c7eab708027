package clients

import (
	"cmp"
	"net/http"
	"time"
)

func sometimes(patient bool) (limit time.Duration) {
	if patient {
		limit = time.Minute
	}
	return limit
}

func LeftAtZero(patient bool, url string) {
	client := &http.Client{Timeout: sometimes(patient)} // want notimeout/client
	client.Get(url)
}

func ZeroGetsADefault(patient bool, url string) {
	limit := sometimes(patient)
	if limit == 0 {
		limit = time.Second
	}
	client := &http.Client{Timeout: limit}
	client.Get(url) // want notimeout/fine
}

func clamped(limit time.Duration) time.Duration {
	switch {
	case limit > time.Hour:
		limit = time.Hour
	case time.Second > limit:
		limit = time.Second
	}
	return limit
}

func ZeroIsClamped(patient bool, url string) {
	client := &http.Client{Timeout: clamped(sometimes(patient))}
	client.Get(url) // want notimeout/fine
}

func ZeroIsRefused(patient bool, url string) {
	limit := sometimes(patient)
	if limit <= 0 {
		return
	}
	client := &http.Client{Timeout: limit}
	client.Get(url) // want notimeout/fine
}

type patience struct{ limit time.Duration }

func (p *patience) complete() {
	if p.limit <= 0 {
		p.limit = time.Second
	}
}

func FieldGetsADefault(patient bool, url string) {
	p := patience{limit: sometimes(patient)}
	p.complete()
	client := &http.Client{Timeout: p.limit}
	client.Get(url) // want notimeout/fine
}

func OnlyCapped(patient bool, url string) {
	limit := sometimes(patient)
	if limit > time.Second {
		limit = time.Second
	}
	client := &http.Client{Timeout: limit} // want notimeout/client
	client.Get(url)
}

func ZeroIsOnlyLogged(patient bool, url string) {
	p := &patience{limit: sometimes(patient)}
	if p.limit == 0 {
		println("no limit")
	}
	client := &http.Client{Timeout: p.limit} // want notimeout/client
	client.Get(url)
}

func SetOnlyIfPositive(patient bool, url string) {
	client := &http.Client{} // want notimeout/client
	if limit := sometimes(patient); limit > 0 {
		client.Timeout = limit
	}
	client.Get(url)
}

func ZeroIsRaised(patient bool, url string) {
	client := &http.Client{Timeout: max(sometimes(patient), time.Second)}
	client.Get(url) // want notimeout/fine
}

func ZeroIsPassedOver(patient bool, url string) {
	client := &http.Client{Timeout: cmp.Or(sometimes(patient), time.Second)}
	client.Get(url) // want notimeout/fine
}
