version: 1
packages: [cloud.google.com/go/pubsub/v2, cloud.google.com/go/pubsub/v2/apiv1, cloud.google.com/go/internal/pubsub, cloud.google.com/go/pubsub]
whole: true
client:
  calls:
    - "apiv1.{Topic,Subscription}AdminClient.*"
    # A message is sent in the background, and Get waits for that.
    - cloud.google.com/go/internal/pubsub.PublishResult.Get
    - "cloud.google.com/go/pubsub.{Client,Topic,Subscription,Snapshot}.*"
  waits: [Subscriber.Receive, apiv1.SubscriptionAdminClient.StreamingPull, cloud.google.com/go/pubsub.Subscription.Receive]
  timeout:
    default: 60s
    fields: [Publisher.PublishSettings.Timeout, cloud.google.com/go/pubsub.Topic.PublishSettings.Timeout]
    zero-is-none: true
  default-for:
    - apiv1.*AdminClient.*{Topic,Subscription,Snapshot,Ack,Publish,Pull,Push,Seek}*
    - cloud.google.com/go/internal/pubsub.PublishResult.Get
    - "cloud.google.com/go/pubsub.{Client,Topic,Subscription,Snapshot}.*"
  deadline-wins: true
  grpc: true
local:
  - "NewClient*"
  - "apiv1.New*"
  - "apiv1.*Iterator.*"
  - Publisher.Publish
  - "cloud.google.com/go/pubsub.NewClient*"
  - "cloud.google.com/go/pubsub.Client.{Topics,Subscriptions,Snapshots}"
  - "cloud.google.com/go/pubsub.Topic.{Publish,Subscriptions}"
