# Unlike a record, a request has a limit on each try, and is given up after some time.
version: 1
packages: [github.com/twmb/franz-go/pkg/kgo]
client:
  calls:
    - "Client.{Request,RequestSharded,Ping,CommitRecords,CommitUncommittedOffsets,CommitMarkedOffsets,CommitOffsets,CommitOffsetsSync}"
    - "Broker.{Request,RetriableRequest}"
  timeout: {default: 10s}
