# A plugin is a child process. Starting it has a limit, and its socket is on the same machine.
version: 1
packages: [github.com/hashicorp/go-plugin]
local: [Client.Client, Client.Start, ClientProtocol.Dispense, Serve]
