version: 1
packages: [cloud.google.com/go/storage, google.golang.org/api/option]
whole: true
client:
  calls:
    - "{ObjectHandle,ACLHandle}.*"
    # Its methods that sign use the network only if they are given no key.
    - BucketHandle.{Create,Delete,Attrs,Update,LockRetentionPolicy,AddNotification,Notifications,DeleteNotification}
    - "{Copier,Composer}.Run"
    - "{Bucket,Object}Iterator.Next"
    - Writer.Close
  context: {parameters: [ObjectHandle.NewWriter.ctx, BucketHandle.Objects.ctx, Client.Buckets.ctx]}
  http-client: {options: [option.WithHTTPClient]}
  status: [google.golang.org/api/googleapi.Error.Code]
  # Reads are retried until their context ends.
  retry:
    functions: ["ObjectHandle.{Attrs,NewReader,NewRangeReader}", BucketHandle.Attrs]
    disabled: {options: ["{Object,Bucket}Handle.Retryer"], setters: [Client.SetRetry]}
    failures: [408, 429, 5xx]
    pause: {default: 1s}
    max-pause: {default: 30s}
    grows: true
    jitter: true
local: [NewClient, ObjectHandle.NewWriter, BucketHandle.Objects, Client.Buckets, Writer.Write, "Reader.*", SignedURL]
# Its methods have default limits of their own.
opaque: [NewGRPCClient]
