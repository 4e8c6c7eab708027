version: 1
packages: ["github.com/go-ldap/ldap{,/v3}"]
whole: true
client:
  dials: [Dial, DialTLS, DialURL]
  calls: ["Conn.*", "Client.*"]
  waits: ["{Conn,Client}.{Syncrepl,DirSyncAsync}"]
  timeout: {setters: ["{Conn,Client}.SetTimeout"]}
  connect-timeout: {default: 60s}
local: ["{Conn,Client}.GetLastError", "Parse*", "*Filter", "New*", "Entry.*", GetLDAPError]
