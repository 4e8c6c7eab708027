package catalog

import (
	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const quicPath = "github.com/quic-go/quic-go"

// A stream is a connection with deadlines of its own. The idle timeout is none: a peer that
// stalls still acknowledges packets.
var quic = library{
	paths: []string{quicPath, quicPath + "/http3"}, network: true,
	funcs: with(connRows, rows{
		"*": unlisted,
		// A handshake ends after twice the HandshakeIdleTimeout.
		"Dial DialEarly DialAddr DialAddrEarly Transport.Dial Transport.DialEarly": talks(func(c *call) value {
			return connects(c, withSomeLimit(c, contextOf(c)), c.Computed(ir.String, dataArgs(c)...), "")
		}),
		"Listen ListenEarly ListenAddr ListenAddrEarly Transport.Listen Transport.ListenEarly *.CloseWithError *.SendDatagram Transport.WriteTo " +
			"Server.SetQUICHeaders *.CancelRead *.CancelWrite": plain,
		"*.Accept *.AcceptStream *.AcceptUniStream": talks(accepts),
		"*.OpenStream *.OpenUniStream":              builds(func(c *call) value { return c.New(connType) }),
		// These wait only while the peer allows no more streams.
		"*.OpenStreamSync *.OpenUniStreamSync": talks(func(c *call) value {
			op := effects.Op{Protocol: trace.Other, Context: c.Arg(1), Causes: socketCauses}
			if !c.Contexts.HasDeadline(op.Context) {
				op.Context = c.Contexts.Obscure(op.Context)
			}
			return c.Answer(errorOf(c, c.Perform(op)), c.New(connType))
		}),
		"*.ReceiveDatagram": subscribes("it waits for a message"),
		"Transport.RoundTrip RoundTripper.RoundTrip *.RoundTripOpt": talks(func(c *call) value { return send(c, abs.Zero, c.Arg(1)) }),
		"Server.ListenAndServe Server.ListenAndServeTLS Server.Serve Server.ServeListener Server.ServeQUICConn": talks(func(c *call) value {
			c.Servers.Serve(c, c.Arg(0), "", func() { serveRequest(c, orDefaultMux(c, c.Get(c.Arg(0), "Handler")), c.Contexts.Served()) })
			return nil
		}),
		"Server.Shutdown": plain,
	}),
}

var quicHelpers = library{paths: []string{quicPath + "/..."}, plain: true, funcs: rows{"*": plain}}
