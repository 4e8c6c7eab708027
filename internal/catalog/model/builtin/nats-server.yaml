# An embedded server is part of the program, and no dependency of it.
version: 1
packages: [github.com/nats-io/nats-server/v2/server]
whole: true
local: [NewServer, "Server.{Start,ReadyForConnections,Shutdown,WaitForShutdown}"]
