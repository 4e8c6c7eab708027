package clientgo

import (
	"context"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/restmapper"
	"k8s.io/client-go/tools/cache"
	"k8s.io/client-go/tools/watch"
)

func MapsResources() {
	restmapper.GetAPIGroupResources(discovery.NewDiscoveryClientForConfigOrDie(&rest.Config{})) // want notimeout/fine
}

func WatchesWithRetries(watcher cache.WatcherWithContext) {
	watch.NewRetryWatcherWithContext(context.Background(), "1", watcher) // want notimeout/fine
}
