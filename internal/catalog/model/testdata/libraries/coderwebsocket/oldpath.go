package coderwebsocket

import (
	"context"

	"nhooyr.io/websocket"
)

func UnderItsOldPath(conn *websocket.Conn) {
	conn.Ping(context.Background()) // want notimeout/context
	conn.Close(websocket.StatusNormalClosure, "")
}
