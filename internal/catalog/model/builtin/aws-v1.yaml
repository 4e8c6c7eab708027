# The first AWS SDK. Its default client is http.DefaultClient.
version: 1
packages:
  - github.com/aws/aws-sdk-go/service/*
  - github.com/aws/aws-sdk-go/service/*/*iface
  - github.com/aws/aws-sdk-go/service/s3/s3manager
  - github.com/aws/aws-sdk-go/aws
  - github.com/aws/aws-sdk-go/aws/client
  - github.com/aws/aws-sdk-go/aws/ec2metadata
  - github.com/aws/aws-sdk-go/aws/request
  - github.com/aws/aws-sdk-go/aws/session
whole: true
client:
  calls:
    - "*.*"
    - github.com/aws/aws-sdk-go/service/*/*iface.*.*
    - s3manager.*.{Upload,Download}*
    - request.Request.Send
  context: {setters: [request.Request.SetContext]}
  http-client:
    fields:
      - github.com/aws/aws-sdk-go/aws.Config.HTTPClient
      - session.Options.Config.HTTPClient
    options: [aws.Config.WithHTTPClient]
  status: [github.com/aws/aws-sdk-go/aws/awserr.RequestFailure.StatusCode]
  retry:
    retries:
      default: 3
      fields:
        - github.com/aws/aws-sdk-go/aws.Config.MaxRetries
        - session.Options.Config.MaxRetries
      options: [aws.Config.WithMaxRetries]
    disabled:
      fields:
        - github.com/aws/aws-sdk-go/aws.Config.Retryer
        - session.Options.Config.Retryer
      options: [request.WithRetryer]
    failures: [network, 429, 500, 502, 503, 504]
    pause: {default: 30ms}
    grows: true
    jitter: true
    retry-after: true
local: ["session.New*", "request.Request.{Presign,PresignRequest,Build,Sign}", aws.WriteAtBuffer.WriteAt,
  "aws.{SeekerLen,CopySeekableBody}", "aws.ReaderSeekerCloser.*"]
