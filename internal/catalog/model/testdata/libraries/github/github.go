package github

import (
	"context"
	"errors"
	"net/http"
	"time"

	"fixtures/shared/pace"
	older "github.com/google/go-github/v80/github"
	"github.com/google/go-github/v89/github"
)

func Unbounded() {
	client, _ := github.NewClient() // want notimeout/client
	client.Users.Get(context.Background(), "")
}

func Bounded() {
	client, _ := github.NewClient(github.WithTimeout(time.Second))
	client.Users.Get(context.Background(), "")                                                                     // want notimeout/fine
	older.NewClient(&http.Client{Timeout: time.Second}).WithAuthToken("token").Users.Get(context.Background(), "") // want notimeout/fine
}

func RetriesAll(ctx context.Context, client *github.Client) {
	for attempt := range 3 {
		_, _, err := client.Users.Get(ctx, "") // want notimeout/fine retrylogical/http
		if err == nil {
			return
		}
		if pace.Wait(ctx, attempt) != nil { // want pushback/incidental
			return
		}
	}
}

func AsksTheError(ctx context.Context, client *github.Client) {
	for attempt := range 3 {
		_, _, err := client.Users.Get(ctx, "") // want notimeout/fine retrylogical/fine
		failure, answered := errors.AsType[*github.ErrorResponse](err)
		if err == nil || answered && failure.Response.StatusCode != 500 {
			return
		}
		if pace.Wait(ctx, attempt) != nil {
			return
		}
	}
}

func Pages(ctx context.Context, client *github.Client) {
	options := &github.ListOptions{}
	for {
		_, resp, err := client.Users.ListEmails(ctx, options) // want notimeout/fine
		if err != nil || resp.NextPage == 0 {
			return
		}
		options.Page = resp.NextPage
	}
}

type counting struct{ requests int }

func (t *counting) RoundTrip(r *http.Request) (*http.Response, error) {
	t.requests++
	return http.DefaultTransport.RoundTrip(r) // want notimeout/fine
}

func ThroughATransportThatSetsNoLimit() {
	client := &http.Client{Transport: &counting{}} // want notimeout/client
	older.NewClient(client).Users.Get(context.Background(), "")
}

type hurried struct{}

func (hurried) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	time.AfterFunc(time.Second, cancel)
	return http.DefaultTransport.RoundTrip(r.WithContext(ctx)) // want notimeout/fine
}

func ThroughATransportThatDoes() {
	older.NewClient(&http.Client{Transport: hurried{}}).Users.Get(context.Background(), "") // want notimeout/unknown
}

func Decodes(file *github.RepositoryContent) (string, error) { return file.GetContent() } // want call/none
