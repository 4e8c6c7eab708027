# The rest is read from the source.
version: 1
packages: ["github.com/{moby/moby,docker/docker}/client"]
client:
  waits: ["*Client.ContainerWait"]
