# As in net/http, the timeouts of its transport do not cover an answer's body.
version: 1
packages: [github.com/minio/minio-go/v7]
whole: true
client:
  # An Object is fetched as it is read, under the context of GetObject.
  calls: ["{Client,Core}.*"]
  waits: ["Client.Listen*"]
  status: [ErrorResponse.StatusCode]
  retry:
    attempts: {default: 10, fields: [Options.MaxRetries]}
    failures: [network, 408, 429, 500, 502, 503, 504]
    pause: {default: 200ms}
    max-pause: {default: 1s}
    grows: true
    jitter: true
local: ["New*", OptimalPartInfo, "Object.*", "Client.{Presign*,HealthCheck,GetCreds}", "*Options.*", "PostPolicy.*"]
