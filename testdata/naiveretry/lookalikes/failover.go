package lookalikes

import (
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"time"
)

type mirror struct {
	url    string
	client *http.Client
}

func (m *mirror) get() error {
	_, err := m.client.Get(m.url)
	return err
}

func mirrorsAt(urls []string) (all []*mirror) {
	for _, url := range urls {
		all = append(all, &mirror{url, &http.Client{Timeout: time.Second}})
	}
	return all
}

// To ask another peer at once is not to hammer the one that has failed.
func AnotherAtRandom(urls []string) {
	mirrors := mirrorsAt(urls)
	for range 3 {
		if mirrors[rand.N(len(mirrors))].get() == nil {
			return
		}
	}
}

func AnotherThatIsDrawn(urls []string, draw func() (int, bool)) {
	mirrors := mirrorsAt(urls)
	for i, ok := draw(); ok; i, ok = draw() {
		if mirrors[i].get() == nil {
			return
		}
	}
}

var nextMirror atomic.Uint32

func AnotherInTurn(urls []string) {
	mirrors := mirrorsAt(urls)
	for range 3 {
		if mirrors[int(nextMirror.Add(1))%len(mirrors)].get() == nil {
			return
		}
	}
}

func OneThatIsPickedOnce(urls []string) {
	mirrors := mirrorsAt(urls)
	i := rand.N(len(mirrors))
	for range 3 { // want naiveretry/no-pause
		if mirrors[i].get() == nil {
			return
		}
	}
}

func AtRandomForEver(urls []string) {
	mirrors := mirrorsAt(urls)
	for { // want naiveretry/no-pause
		if mirrors[rand.N(len(mirrors))].get() == nil {
			return
		}
	}
}
