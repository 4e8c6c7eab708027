package residents

import (
	"time"

	"github.com/gorilla/websocket"
)

func DialsAndReadsInOneLoop(feeds []string, handle func([]byte)) {
	for _, feed := range feeds { // want nobulkhead/unknown `may starve`
		go func() {
			var conn *websocket.Conn
			for { // want naiveretry/fixed-pause
				var err error
				if conn == nil {
					if conn, _, err = websocket.DefaultDialer.Dial(feed, nil); err != nil {
						time.Sleep(time.Second)
						continue
					}
				}
				_, message, err := conn.ReadMessage()
				if err != nil {
					conn = nil
					continue
				}
				handle(message)
			}
		}()
	}
}
