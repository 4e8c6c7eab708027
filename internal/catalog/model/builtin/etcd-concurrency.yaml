# These wait for as long as another holds the lead or the lock.
version: 1
packages: ["{go.etcd.io/etcd/client/v3,go.etcd.io/etcd/clientv3,github.com/coreos/etcd/clientv3}/concurrency"]
client:
  waits: [Election.Campaign, Mutex.Lock]
