# The rest is read from the source.
version: 1
packages: [github.com/miekg/dns]
client:
  waits: ["Server.{ListenAndServe,ActivateAndServe}", ListenAndServe, ListenAndServeTLS, ActivateAndServe]
local:
  # These find a record's type in a table too large to follow.
  - "Msg.{Pack,PackBuffer,Unpack}"
  - "{New,Read,Pack,Unpack}RR"
  - UnpackRRWithHeader
  - "{RRSIG,SIG}.{Sign,Verify}"
  # As in net/http, answering a client is no call on a dependency.
  - "ResponseWriter.{Write,WriteMsg}"
  - "Server.{Shutdown,ShutdownContext}"
