package joints

import (
	"context"
	"net/http"

	"github.com/aws/aws-sdk-go-v2/service/sqs"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
)

func ClientThatWatches() {
	client := kubernetes.NewForConfigOrDie(&rest.Config{}) // want notimeout/joint `also streams.*2 calls depend`
	pods := client.CoreV1().Pods("")
	pods.Watch(context.Background(), meta.ListOptions{})   // want notimeout/fine
	pods.Get(context.Background(), "a", meta.GetOptions{}) // want notimeout/context
	pods.List(context.Background(), meta.ListOptions{})    // want notimeout/context
	http.HandleFunc("/", func(http.ResponseWriter, *http.Request) {
		// Its cure is the request's context.
		pods.Delete(context.Background(), "a", meta.DeleteOptions{}) // want notimeout/context
	})
}

func ClientOfAWorker(jobs <-chan string) {
	ctx := context.Background()
	client := sqs.New(sqs.Options{}) // want notimeout/joint
	for range jobs {
		client.SendMessage(ctx, &sqs.SendMessageInput{})     // want notimeout/context
		client.DeleteMessage(ctx, &sqs.DeleteMessageInput{}) // want notimeout/context
	}
}
