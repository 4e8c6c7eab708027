package clientgo

import (
	"context"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	typed "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"
)

func NoTimeout() {
	config, _ := rest.InClusterConfig() // want notimeout/client
	typed.NewForConfigOrDie(config).Pods("shop").List(context.TODO(), metav1.ListOptions{})
}

func Timeout() {
	config, _ := rest.InClusterConfig()
	config.Timeout = time.Second
	typed.NewForConfigOrDie(config).Pods("shop").List(context.TODO(), metav1.ListOptions{}) // want notimeout/fine
}

// Watches blames the call, since a Timeout on the client would cut the watch.
func Watches() {
	pods := typed.NewForConfigOrDie(&rest.Config{}).Pods("shop")
	pods.Watch(context.Background(), metav1.ListOptions{}) // want notimeout/fine
	pods.List(context.Background(), metav1.ListOptions{})  // want notimeout/context
}

func CallersClient(client typed.CoreV1Interface) {
	client.Pods("shop").List(context.TODO(), metav1.ListOptions{}) // want notimeout/fine
}

func OnConflict(ctx context.Context, pods typed.PodInterface, pod *corev1.Pod) {
	update := func() error {
		_, err := pods.Update(ctx, pod, metav1.UpdateOptions{}) // want notimeout/fine
		return err
	}
	retry.RetryOnConflict(retry.DefaultRetry, update)
	retry.OnError(wait.Backoff{Steps: 3}, apierrors.IsConflict, update)
}

func OnError(ctx context.Context, pods typed.PodInterface) {
	remove := func() error { return pods.Delete(ctx, "cart", metav1.DeleteOptions{}) } // want notimeout/fine
	anyError := func(error) bool { return true }
	retry.OnError(retry.DefaultBackoff, anyError, remove)  // want naiveretry/fine
	fixed := wait.Backoff{Steps: 3, Duration: time.Second} // want naiveretry/fixed-pause
	retry.OnError(fixed, anyError, remove)
}

func update(hc *http.Client, first bool) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		if !first {
			_, err = hc.Get("http://registry/")
		}
		first = false
		return err
	})
}

// ReadsAgainAfterAConflict makes its call only from the second attempt on.
func ReadsAgainAfterAConflict() error {
	return update(&http.Client{}, true) // want notimeout/client
}
