# The clients that send through azcore's pipeline, whose defaults these are. Those for messaging speak AMQP.
version: 1
packages:
  - github.com/Azure/azure-sdk-for-go/sdk/{containers,data,keyvault,monitor,resourcemanager,security,storage}/**
  - github.com/Azure/azure-sdk-for-go/sdk/azcore/runtime
  - github.com/Azure/azure-sdk-for-go/sdk/azcore/arm/policy
whole: true
client:
  calls: ["*Client.*", runtime.Pager.NextPage, "runtime.Poller.{Poll,Result}"]
  waits: [runtime.Poller.PollUntilDone]
  timeout: {fields: [ClientOptions.Retry.TryTimeout, policy.ClientOptions.Retry.TryTimeout]}
  http-client: {fields: [ClientOptions.Transport, policy.ClientOptions.Transport]}
  status: [github.com/Azure/azure-sdk-for-go/sdk/azcore/internal/exported.ResponseError.StatusCode]
  retry:
    retries: {default: 3, fields: [ClientOptions.Retry.MaxRetries, policy.ClientOptions.Retry.MaxRetries]}
    disabled:
      fields:
        - ClientOptions.Retry.ShouldRetry
        - ClientOptions.Retry.StatusCodes
        - policy.ClientOptions.Retry.ShouldRetry
        - policy.ClientOptions.Retry.StatusCodes
    failures: [network, 408, 429, 500, 502, 503, 504]
    pause: {default: 800ms, fields: [ClientOptions.Retry.RetryDelay, policy.ClientOptions.Retry.RetryDelay]}
    max-pause: {default: 60s, fields: [ClientOptions.Retry.MaxRetryDelay, policy.ClientOptions.Retry.MaxRetryDelay]}
    grows: true
    jitter: true
    retry-after: true
local:
  - "{New,Parse}*"
  - "*{Client,ClientFactory}.New*"
  - "Client.{GetSASURL,WithSnapshot,WithVersionID}"
  - "*Values.Sign*"
  - "runtime.{New,Decode,Encode,Marshal,Unmarshal,With}*"
  - "runtime.{Payload,SetMultipartFormData,StartSpan}"
  - runtime.Poller.ResumeToken
