package dropped

import (
	"context"
	"net/http"

	"github.com/redis/go-redis/v9"
)

// The one edit is here, and not in each function that builds a request.
func send(ctx context.Context, req *http.Request) (*http.Response, error) {
	return client.Do(req) // want lostdeadline/omitted
}

func ListUsers(ctx context.Context, url string) (*http.Response, error) {
	req, _ := http.NewRequest(http.MethodGet, url+"/users", nil)
	return send(ctx, req)
}

func ListGroups(ctx context.Context, url string) (*http.Response, error) {
	req, _ := http.NewRequest(http.MethodGet, url+"/groups", nil)
	return send(ctx, req)
}

// Without ContextTimeoutEnabled the client puts a context of its own in place of the one that it is given.
var sessions = redis.NewClient(&redis.Options{Addr: "sessions.example:6379"})

func Logout(ctx context.Context, id string) error {
	fresh := context.Background() // want lostdeadline/replaced
	sessions.Del(fresh, id)
	return sessions.Publish(fresh, "logouts", id).Err()
}
