package etcd

import (
	"context"
	"net/http"
	"time"

	"go.etcd.io/etcd/api/v3/etcdserverpb"
	"google.golang.org/grpc"
)

type proxy struct {
	etcdserverpb.UnimplementedKVServer
	transport http.RoundTripper
}

func (p *proxy) Range(ctx context.Context, _ *etcdserverpb.RangeRequest) (*etcdserverpb.RangeResponse, error) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "http://backend/", nil)
	_, err := p.transport.RoundTrip(request) // want notimeout/fine
	return nil, err
}

// The code that registers the service is a third party's, which calls its methods in no other way.
func Serve() {
	server := grpc.NewServer(grpc.UnaryInterceptor(func(ctx context.Context, in any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		return next(ctx, in)
	}))
	etcdserverpb.RegisterKVServer(server, &proxy{transport: new(http.Transport)})
}
