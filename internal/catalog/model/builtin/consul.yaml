version: 1
packages: [github.com/hashicorp/consul/api]
whole: true
client:
  calls: ["{ACL,Agent,Catalog,ConfigEntries,Connect,Coordinate,Event,Health,KV,Namespaces,Operator,Partitions,Peerings,PreparedQuery,Raw,Session,Snapshot,Status,Txn}.*", "Client.*Services", "Lock.{Unlock,Destroy}", "Semaphore.{Release,Destroy}"]
  waits: [Lock.Lock, Semaphore.Acquire, Session.RenewPeriodic, "Agent.Monitor*"]
  waits-if: {fields: [QueryOptions.WaitIndex, QueryOptions.WaitTime, QueryOptions.WaitHash]}
  context: {options: [QueryOptions.WithContext, WriteOptions.WithContext, ServiceRegisterOpts.WithContext]}
  http-client: {fields: [Config.HttpClient]}
  status: [StatusError.Code]
local: [NewClient, NewHttpClient, SetupTLSConfig, "Client.{LockKey,LockOpts,SemaphorePrefix,SemaphoreOpts}"]
