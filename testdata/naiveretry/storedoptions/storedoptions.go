// Package storedoptions keeps a retry library's options in a field.
package storedoptions

import (
	"net/http"
	"time"

	"github.com/avast/retry-go/v4"
)

var client = &http.Client{Timeout: 5 * time.Second}

func head(url string) func() error {
	return func() error {
		_, err := client.Head(url)
		return err
	}
}

type Fixed struct{ options []retry.Option }

func NewFixed() *Fixed { return &Fixed{[]retry.Option{retry.DelayType(retry.FixedDelay)}} }

func (f *Fixed) Check(url string) error {
	return retry.Do(head(url), f.options...) // want naiveretry/fixed-pause
}

type Adjustable struct{ options []retry.Option }

func NewAdjustable(more ...retry.Option) *Adjustable {
	return &Adjustable{append([]retry.Option{retry.DelayType(retry.FixedDelay)}, more...)}
}

func (a *Adjustable) Check(url string) error { return retry.Do(head(url), a.options...) }
