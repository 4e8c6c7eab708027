package awsv1

import (
	"context"
	"net/http"
	"time"

	"fixtures/shared/pace"
	"github.com/aws/aws-sdk-go/aws"
	"github.com/aws/aws-sdk-go/aws/awserr"
	"github.com/aws/aws-sdk-go/aws/session"
	"github.com/aws/aws-sdk-go/service/dynamodb"
	"github.com/aws/aws-sdk-go/service/sqs"
	"github.com/aws/aws-sdk-go/service/sqs/sqsiface"
)

func Unbounded(input *sqs.SetQueueAttributesInput) {
	sqs.New(session.Must(session.NewSession())).SetQueueAttributes(input) // want notimeout/call
}

func ClientWithTimeout(input *sqs.SetQueueAttributesInput) {
	config := aws.NewConfig().WithHTTPClient(&http.Client{Timeout: time.Second})
	var queues sqsiface.SQSAPI = sqs.New(session.Must(session.NewSession()), config)
	queues.SetQueueAttributes(input) // want notimeout/fine
}

func RequestWithContext(input *sqs.SendMessageInput) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	request, _ := sqs.New(session.Must(session.NewSession())).SendMessageRequest(input)
	request.SetContext(ctx)
	request.Send() // want notimeout/fine
}

func OnItsOwnRetries(ctx context.Context, input *dynamodb.ScanInput) {
	tables := dynamodb.New(session.Must(session.NewSession()))
	for attempt := range 3 { // want nestedretry/multiplied `33 requests`
		_, err := tables.ScanWithContext(ctx, input) // want notimeout/fine retrylogical/http lostdeadline/fine
		if err == nil {
			return
		}
		if pace.Wait(ctx, attempt) != nil { // want pushback/incidental
			return
		}
	}
}

func OneLayer(ctx context.Context, input *dynamodb.ScanInput) {
	tables := dynamodb.New(session.Must(session.NewSessionWithOptions(session.Options{Config: aws.Config{MaxRetries: aws.Int(0)}})))
	for attempt := range 3 { // want nestedretry/fine
		_, err := tables.ScanWithContext(ctx, input) // want notimeout/fine retrylogical/fine lostdeadline/fine
		failure, answered := err.(awserr.RequestFailure)
		if err == nil || answered && failure.StatusCode() != 500 {
			return
		}
		if pace.Wait(ctx, attempt) != nil {
			return
		}
	}
}

func DropsItsContext(ctx context.Context, queues *sqs.SQS, input *sqs.SetQueueAttributesInput) {
	queues.SetQueueAttributes(input)                 // want notimeout/fine lostdeadline/omitted
	queues.SetQueueAttributesWithContext(ctx, input) // want notimeout/fine lostdeadline/fine
}

func BuffersInMemory(part []byte) { // want call/none
	aws.NewWriteAtBuffer(nil).WriteAt(part, 0)
}
