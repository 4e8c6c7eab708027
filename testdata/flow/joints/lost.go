package joints

import (
	"context"
	"net/http"
)

func notifyAll(url string) {
	quick.Get(url + "/mail") // want lostdeadline/omitted notimeout/fine
	quick.Get(url + "/chat") // want lostdeadline/omitted notimeout/fine
}

func ContextStopsAboveTwoCalls(_ context.Context, url string) {
	notifyAll(url) // want lostdeadline/joint `stops at this call.*2 calls depend`
}

// Each of these needs an edit of its own.
func ContextStopsAtEachCall(_ context.Context, url string) {
	quick.Get(url + "/mail") // want lostdeadline/omitted notimeout/fine
	quick.Get(url + "/chat") // want lostdeadline/omitted notimeout/fine
}

var kept = context.Background() // want lostdeadline/joint `this context is kept.*2 calls depend`

func load(req *http.Request)  { quick.Do(req.WithContext(kept)) } // want lostdeadline/replaced notimeout/fine
func store(req *http.Request) { quick.Do(req.WithContext(kept)) } // want lostdeadline/replaced notimeout/fine

func LoadsUnderAKeptContext(_ context.Context, url string) {
	req, _ := http.NewRequest(http.MethodGet, url, nil)
	load(req)
}

func StoresUnderAKeptContext(_ context.Context, url string) {
	req, _ := http.NewRequest(http.MethodPut, url, nil)
	store(req)
}

func send(ctx context.Context, method, url string) {
	req, _ := http.NewRequestWithContext(ctx, method, url, nil)
	quick.Do(req) // want notimeout/fine
}

func sendBoth(ctx context.Context, url string) {
	send(ctx, http.MethodGet, url)
	req, _ := http.NewRequestWithContext(ctx, http.MethodPut, url, nil)
	quick.Do(req) // want notimeout/fine
}

func swap(url string) {
	sendBoth(context.Background(), url) // want lostdeadline/replaced `2 calls depend`
}

// The edit is where the wrong context is passed down, not at the call above it.
func SwapsTheContextOfTwoCalls(_ context.Context, url string) { swap(url) }

func do(req *http.Request) { quick.Do(req) } // want notimeout/fine

func grant(url string) {
	user, _ := http.NewRequest(http.MethodGet, url+"/user", nil)
	do(user) // want lostdeadline/omitted
	role, _ := http.NewRequest(http.MethodPut, url+"/role", nil)
	do(role) // want lostdeadline/omitted
}

func ContextStopsAboveTwoRequests(_ context.Context, url string) {
	grant(url) // want lostdeadline/joint `stops at this call`
}
