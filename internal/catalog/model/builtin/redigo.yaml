version: 1
packages: [github.com/gomodule/redigo/redis]
whole: true
client:
  dials: [Dial, DialContext, DialURL, DialURLContext, DialTimeout]
  # Flush stands for the replies of its pipeline, which Receive then waits for.
  calls: [Conn.Do, Conn.Flush, DoContext, DoWithTimeout, "Script.{Do,DoContext,Load}"]
  waits: [Conn.Receive, "PubSubConn.Receive*"]
  pools: [Pool.Dial, Pool.DialContext]
  timeout: {options: [DialReadTimeout], parameters: [DialTimeout.readTimeout, DoWithTimeout.timeout]}
  connect-timeout: {default: 30s, options: [DialConnectTimeout]}
local:
  - Pool.GetContext
  - Conn.Send
  - Scan*
  - "{Bool,Bytes,ByteSlices,Float64,Float64s,Int,Int64,Int64s,Ints,String,Strings,Uint64,Values}"
  - "*Map"
