// Package lists works through a list that a loop has gathered.
package lists

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
)

type peer struct{ Address string }

// read leaves its loop before the append of that turn.
func read(r io.Reader) ([]*peer, error) {
	decoder := json.NewDecoder(r)
	var peers []*peer
	for {
		var p peer
		err := decoder.Decode(&p)
		if p.Address == "" {
			if errors.Is(err, io.EOF) {
				break
			}
			continue
		}
		peers = append(peers, &p)
		if err != nil {
			return nil, err
		}
	}
	return peers, nil
}

func greet(ctx context.Context, r io.Reader) error {
	peers, err := read(r)
	if err != nil {
		return err
	}
	for _, p := range peers {
		new(net.Dialer).DialContext(ctx, "tcp", p.Address) // want notimeout/client
	}
	return nil
}

func EachThatIsRead(r io.Reader) error { return greet(context.Background(), r) }
