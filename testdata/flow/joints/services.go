package joints

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sts"
)

func TwoServicesWithOneConfig(jobs <-chan *sqs.SendMessageInput) {
	ctx := context.Background()
	cfg, _ := config.LoadDefaultConfig(ctx) // want notimeout/joint `supply an HTTP client.*2 calls`
	queue, identity := sqs.NewFromConfig(cfg), sts.NewFromConfig(cfg)
	for job := range jobs {
		identity.GetCallerIdentity(ctx, &sts.GetCallerIdentityInput{}) // want notimeout/context
		queue.SendMessage(ctx, job)                                    // want notimeout/context
	}
}
