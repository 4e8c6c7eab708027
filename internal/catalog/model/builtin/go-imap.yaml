# A command waits on a channel that the client's reader fills. Connecting is read from the source.
version: 1
packages: [github.com/emersion/go-imap/client]
client:
  calls: ["Client.*", Client.Close]
  waits: [Client.Idle]
  timeout: {fields: [Client.Timeout]}
local: [Client.Terminate]
