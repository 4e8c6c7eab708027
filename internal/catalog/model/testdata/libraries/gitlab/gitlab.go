package gitlab

import (
	"context"
	"net/http"
	"time"

	"fixtures/shared/pace"
	gitlab "gitlab.com/gitlab-org/api/client-go"
)

func Unbounded() {
	client, _ := gitlab.NewClient("token")
	client.Users.CurrentUser() // want notimeout/call
}

func OneClientForTwoCalls() {
	client, _ := gitlab.NewClient("token") // want notimeout/joint `supply an HTTP client.*2 calls depend`
	client.Users.CurrentUser()             // want notimeout/call
	client.Version.GetVersion()            // want notimeout/call
}

func ClientWithTimeout() {
	client, _ := gitlab.NewClient("token", gitlab.WithHTTPClient(&http.Client{Timeout: time.Second}))
	client.Users.CurrentUser() // want notimeout/fine
}

func OnItsOwnRetries(ctx context.Context) {
	client, _ := gitlab.NewClient("token")
	for attempt := range 3 { // want nestedretry/multiplied `18 requests`
		_, _, err := client.Users.CurrentUser(gitlab.WithContext(ctx)) // want notimeout/fine retrylogical/http
		if err == nil {
			return
		}
		if pace.Wait(ctx, attempt) != nil { // want pushback/incidental
			return
		}
	}
}

func OneLayer(ctx context.Context) {
	client, _ := gitlab.NewClient("token", gitlab.WithCustomRetryMax(0))
	for attempt := range 3 { // want nestedretry/fine
		_, resp, err := client.Users.CurrentUser(gitlab.WithContext(ctx)) // want notimeout/fine retrylogical/fine
		if err == nil || resp != nil && resp.StatusCode != 500 {
			return
		}
		if pace.Wait(ctx, attempt) != nil {
			return
		}
	}
}
