package aws

import (
	"context"
	"net/http"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	awsmiddleware "github.com/aws/aws-sdk-go-v2/aws/middleware"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/resilint/resilint/resil"
)

func newClient(options ...func(*config.LoadOptions) error) *sqs.Client {
	cfg, _ := config.LoadDefaultConfig(context.Background(), options...)
	return sqs.NewFromConfig(cfg)
}

func Default(in *sqs.SendMessageInput) {
	newClient(config.WithRegion("eu-west-1")).SendMessage(context.Background(), in) // want notimeout/context
}

func OwnUserAgent(in *sqs.SendMessageInput) {
	cfg, _ := config.LoadDefaultConfig(context.Background())
	cfg.APIOptions = append(cfg.APIOptions, awsmiddleware.AddUserAgentKeyValue("shop", "1"))
	sqs.NewFromConfig(cfg).SendMessage(context.Background(), in) // want notimeout/context
}

func OwnMiddleware(in *sqs.SendMessageInput) {
	cfg, _ := config.LoadDefaultConfig(context.Background())
	cfg.APIOptions = append(cfg.APIOptions, awsmiddleware.AddUserAgentKey("shop"), awsmiddleware.AddRecursionDetection)
	sqs.NewFromConfig(cfg).SendMessage(context.Background(), in) // want notimeout/unknown
}

func ReadTimeout(in *sqs.SendMessageInput) {
	client := newClient(config.WithHTTPClient(awshttp.NewBuildableClient().WithReadTimeout(time.Second)))
	client.SendMessage(context.Background(), in) // want notimeout/fine
}

func ClientTimeout(in *sqs.SendMessageInput) {
	newClient(config.WithHTTPClient(awshttp.NewBuildableClient().WithTimeout(time.Second))).SendMessage(context.Background(), in) // want notimeout/fine
	newClient().SendMessage(context.Background(), in, func(o *sqs.Options) { o.HTTPClient = &http.Client{Timeout: time.Second} }) // want notimeout/fine
}

func CallersConfig(cfg aws.Config, in *sqs.SendMessageInput) {
	sqs.NewFromConfig(cfg).SendMessage(context.Background(), in) // want notimeout/fine
}

type sender interface {
	SendMessage(context.Context, *sqs.SendMessageInput, ...func(*sqs.Options)) (*sqs.SendMessageOutput, error)
}

func ThroughInterface(in *sqs.SendMessageInput) {
	var s sender = newClient()
	s.SendMessage(context.TODO(), in) // want notimeout/context
}

func LongPoll(in *sqs.ReceiveMessageInput) { newClient().ReceiveMessage(context.Background(), in) } // want notimeout/fine

func Pages() {
	pages := sqs.NewListQueuesPaginator(newClient(), &sqs.ListQueuesInput{})
	for pages.HasMorePages() {
		if _, err := pages.NextPage(context.Background()); err != nil { // want notimeout/context
			return
		}
	}
}

// Retried does not multiply, because the SDK's retries have a budget.
func Retried(ctx context.Context, in *sqs.SendMessageInput) {
	client := newClient()
	resil.Retry(ctx, resil.Policy{}, func(ctx context.Context) (*sqs.SendMessageOutput, error) { return client.SendMessage(ctx, in) }) // want notimeout/fine
}

func ThroughTheSDKsInterface(client sqs.ListQueuesAPIClient, ctx context.Context) {
	client.ListQueues(ctx, nil) // want notimeout/fine
}

func AssumeRole(role string) {
	provider := stscreds.NewAssumeRoleProvider(sts.New(sts.Options{}), role)
	provider.Retrieve(context.Background()) // want notimeout/context
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	provider.Retrieve(ctx)                          // want notimeout/fine
	aws.NewCredentialsCache(provider).Retrieve(ctx) // want notimeout/fine
}

func Metadata() {
	imds.New(imds.Options{}).GetRegion(context.Background(), nil)                            // want notimeout/fine
	imds.New(imds.Options{DisableDefaultTimeout: true}).GetRegion(context.Background(), nil) // want notimeout/unknown
}

// narrow passes on only what a paginator needs.
type narrow struct{ client *sqs.Client }

func (n narrow) ListQueues(ctx context.Context, in *sqs.ListQueuesInput, options ...func(*sqs.Options)) (*sqs.ListQueuesOutput, error) {
	return n.client.ListQueues(ctx, in, options...)
}

func PagesThroughAnAdapter() {
	sqs.NewListQueuesPaginator(narrow{newClient()}, &sqs.ListQueuesInput{}).NextPage(context.Background()) // want notimeout/context
}

func CallersOptions(ctx context.Context, in *sqs.SendMessageInput, options ...func(*sqs.Options)) {
	newClient().SendMessage(ctx, in, options...) // want notimeout/fine
}
