version: 1
packages: ["{github.com/coder,nhooyr.io}/websocket", "{github.com/coder,nhooyr.io}/websocket/wsjson"]
whole: true
client:
  dials: [Dial]
  calls: [Conn.Write, Conn.Writer, Conn.Ping, wsjson.Write]
  waits: [Conn.Read, Conn.Reader, wsjson.Read]
  connect-timeout: {fields: [DialOptions.HTTPClient.Timeout]}
local: [Accept, NetConn, Conn.Close, Conn.CloseNow, Conn.CloseRead]
