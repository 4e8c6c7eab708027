package docker

import (
	"context"
	"time"

	"github.com/moby/moby/client"
)

func Waits(id string) {
	docker, _ := client.New(client.FromEnv)
	docker.ContainerWait(context.Background(), id, client.ContainerWaitOptions{}) // want notimeout/fine
}

func WaitsBehindInterface(docker client.APIClient, id string) {
	docker.ContainerWait(context.Background(), id, client.ContainerWaitOptions{}) // want notimeout/fine
}

func InspectsInTime(id string) {
	docker, _ := client.New(client.FromEnv, client.WithTimeout(time.Second))
	docker.ContainerInspect(context.Background(), id, client.ContainerInspectOptions{}) // want notimeout/fine
	docker.ContainerInspect(context.Background(), id, client.ContainerInspectOptions{}) // want notimeout/fine
}

func Inspects(id string) {
	docker, _ := client.New(client.FromEnv)
	docker.ContainerInspect(context.Background(), id, client.ContainerInspectOptions{}) // want notimeout/context
}
