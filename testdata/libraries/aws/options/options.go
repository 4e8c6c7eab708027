package options

import (
	"context"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
)

// Send leaves the client to the options of its caller.
func Send(options ...func(*aws.Config)) {
	cfg, _ := config.LoadDefaultConfig(context.Background())
	for _, option := range options {
		option(&cfg)
	}
	sqs.NewFromConfig(cfg).SendMessage(context.Background(), nil) // want notimeout/fine
}
