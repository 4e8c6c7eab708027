package clientgo

import (
	"context"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typed "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
)

type labelled struct{ next http.RoundTripper }

func (t labelled) RoundTrip(r *http.Request) (*http.Response, error) {
	r.Header.Set("Team", "shop")
	return t.next.RoundTrip(r) // want notimeout/fine
}

type limited struct{ next http.RoundTripper }

func (t limited) RoundTrip(r *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	return t.next.RoundTrip(r.WithContext(ctx)) // want notimeout/fine
}

func PassesOn() {
	config := &rest.Config{} // want notimeout/client
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return labelled{next} })
	typed.NewForConfigOrDie(config).Pods("shop").List(context.TODO(), metav1.ListOptions{})
}

func MayLimit() {
	config := &rest.Config{WrapTransport: func(next http.RoundTripper) http.RoundTripper { return limited{next} }}
	typed.NewForConfigOrDie(config).Pods("shop").List(context.TODO(), metav1.ListOptions{}) // want notimeout/unknown
}
