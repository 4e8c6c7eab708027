// Package generated has the shape that client-gen gives to the client of a custom resource.
package generated

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/rest"
)

type getter interface {
	Get(context.Context, string, metav1.GetOptions) (*corev1.Pod, error)
}

type widgets struct {
	*gentype.ClientWithList[*corev1.Pod, *corev1.PodList]
}

func newWidgets(config *rest.Config) getter {
	client, _ := rest.RESTClientFor(config)
	return &widgets{gentype.NewClientWithList[*corev1.Pod, *corev1.PodList]("widgets", client, nil, "shop", nil, nil)}
}

func NoTimeout() {
	config, _ := rest.InClusterConfig() // want notimeout/client
	newWidgets(config).Get(context.TODO(), "a", metav1.GetOptions{})
}

func Timeout() {
	config, _ := rest.InClusterConfig()
	config.Timeout = time.Second
	newWidgets(config).Get(context.TODO(), "a", metav1.GetOptions{}) // want notimeout/fine
}
