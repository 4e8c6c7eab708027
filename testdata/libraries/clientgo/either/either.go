// Package either watches through whichever client it has made, so neither can have a Timeout.
package either

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/clientcmd"
)

func outside(path string) (*kubernetes.Clientset, error) {
	config, _ := clientcmd.BuildConfigFromFlags("", path)
	return kubernetes.NewForConfig(config)
}

func inside() (*kubernetes.Clientset, error) {
	config, _ := rest.InClusterConfig()
	return kubernetes.NewForConfig(config)
}

func connect(path string) (kubernetes.Interface, error) {
	if path != "" {
		return outside(path)
	}
	return inside()
}

func Run(path string) {
	client, _ := connect(path)
	cache.NewListWatchFromClient(client.CoreV1().RESTClient(), "pods", "shop", nil)      // want notimeout/fine
	client.AppsV1().Deployments("shop").Get(context.TODO(), "cart", metav1.GetOptions{}) // want notimeout/context
}
