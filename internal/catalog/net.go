package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
	"github.com/resilint/resilint/internal/trace"
)

const (
	connType     = "net:Conn"
	networkField = "<network>"
	addressField = "<address>"
)

// dbus talks to a daemon on the same machine, though its source can also dial TCP.
var dbus = library{paths: []string{"github.com/godbus/dbus/v5/..."}, plain: true, funcs: rows{"*": plain}}

// connRows are the methods of connections, which TLS ones share.
var connRows = rows{
	"*.Read *.ReadFromIP *.ReadFromUDP *.ReadFromUDPAddrPort *.ReadFromUnix *.ReadMsgIP *.ReadMsgUDP *.ReadMsgUDPAddrPort *.ReadMsgUnix": talks(func(c *call) value {
		return c.Answer(connIO(c, false))
	}),
	"*.Write *.WriteToUnix *.WriteMsgUnix": talks(func(c *call) value { return c.Answer(connIO(c, true)) }),
	"*.WriteToIP *.WriteToUDP *.WriteToUDPAddrPort *.WriteMsgIP *.WriteMsgUDP *.WriteMsgUDPAddrPort": talks(sendsDatagram),
	// With an address these move one packet. Without, they copy a stream the other way.
	"*.ReadFrom": talks(func(c *call) value {
		if len(c.Out) == 2 {
			return copyStream(c, asConn(c.Arg(0)), c.Arg(1))
		}
		return c.Answer(connIO(c, false))
	}),
	"*.WriteTo": talks(func(c *call) value {
		if len(c.Args) == 2 {
			return copyStream(c, c.Arg(1), asConn(c.Arg(0)))
		} else if c.Name == "net:UDPConn.WriteTo" {
			return sendsDatagram(c)
		}
		return c.Answer(connIO(c, true))
	}),
	"*.SetDeadline":      setsDeadline(true, true),
	"*.SetReadDeadline":  setsDeadline(true, false),
	"*.SetWriteDeadline": setsDeadline(false, true),
	"*.Close":            does(closes),
}

var stdNet = library{
	paths: []string{"net"}, network: true,
	classes: map[string]ir.Class{"Conn": ir.Conn},
	funcs: with(connRows, rows{
		"*":                    pure,
		"JoinHostPort":         joinsHostPort,
		"Dial":                 talks(func(c *call) value { return dial(c, c.Contexts.None(), c.Arg(0), c.Arg(1)) }),
		"Buffers.Read":         plain,
		"Buffers.WriteTo":      streams(writes(1)),
		"DialIP Dialer.DialIP": builds(func(c *call) value { return c.NewWith(connType, fields{networkField: abs.Text("udp")}) }),
		"ResolveIPAddr ResolveTCPAddr ResolveUDPAddr": talks(resolves),
		"DialTCP DialUDP DialUnix":                    talks(func(c *call) value { return dial(c, c.Contexts.None(), networkOf(c, c.Arg(0)), c.Arg(2)) }),
		"DialTimeout": talks(func(c *call) value {
			return dial(c, limitIfSet(c, c.Contexts.None(), trace.LimitClient, c.Arg(2)), c.Arg(0), c.Arg(1))
		}),
		"Dialer.Dial Dialer.DialContext": talks(func(c *call) value {
			return c.Each(c.Arg(0), func(dialer value) value {
				return dial(c, throughDialer(c, contextOf(c), dialer), c.Arg(len(c.Args)-2), c.Last())
			})
		}),
		"Dialer.DialTCP Dialer.DialUDP Dialer.DialUnix": talks(func(c *call) value {
			return c.Each(c.Arg(0), func(dialer value) value {
				return dial(c, throughDialer(c, c.Arg(1), dialer), networkOf(c, c.Arg(2)), c.Last())
			})
		}),
		"Listen ListenTCP ListenUnix ListenConfig.Listen": builds(func(c *call) value { return c.New("net:Listener") }),
		"ListenPacket ListenUDP ListenMulticastUDP ListenIP ListenUnixgram ListenConfig.ListenPacket": builds(func(c *call) value {
			return c.NewWith(connType, fields{networkField: abs.Text("udp"), "<listens>": abs.True})
		}),
		"*.Accept *.AcceptTCP *.AcceptUnix": talks(accepts),
		"LookupHost LookupIP LookupAddr LookupCNAME LookupMX LookupNS LookupSRV LookupTXT Resolver.*": talks(func(c *call) value {
			// The resolver gives up by itself, after a time that the host configures.
			ctx := withSomeLimit(c, contextOf(c))
			return c.Answer(errorOf(c, c.Perform(effects.Op{Protocol: trace.Dial, Context: ctx, Target: c.Args, Causes: socketCauses})))
		}),
		"OpError.Timeout OpError.Temporary": computes(gets(timeoutField)),
		"OpError.Unwrap":                    computes(gets("Err")),
	}),
	globals: map[string]effects.Model{"DefaultResolver": func(c *call) value { return c.New("net:Resolver") }},
}

func accepts(c *call) value {
	c.Perform(effects.Op{Protocol: trace.Socket, LongLived: "it waits for a client", Accepts: true})
	return c.New(connType)
}

// resolves looks up the host of an address, unless that is a number or is left out.
func resolves(c *call) value {
	if address, whole := abs.TextOf(c.Arg(1)); !whole || strings.Trim(address, "0123456789.:[]") != "" {
		aside(c, effects.Op{Protocol: trace.Dial, Context: ownLimit(c, c.Make.Setting(ir.Duration))})
	}
	return c.Answer(c.Make.Reply(ir.Error), c.Computed(ir.Pointer, c.Args...))
}

// asConn marks a receiver as a connection, if its type was not seen.
func asConn(conn value) value {
	if abs.TypeOf(conn) == "" {
		return abs.Box("*net:TCPConn", conn)
	}
	return conn
}

// roundTripOn sends data on a connection, and waits for the answer. It returns the error.
func roundTripOn(c *call, conn value, data ...value) value {
	return c.Conns.Exchange(func() value {
		return c.Each(conn, func(conn value) value {
			if c.IsUsers(conn) {
				return read(c, conn)
			}
			op := effects.Op{Protocol: trace.Socket, Conn: conn, Target: []value{c.Get(conn, addressField)}, Payload: data, Causes: socketCauses}
			return errorOf(c, c.Perform(op))
		})
	})
}

// handshake is a dial and the exchange that follows it, which no limit of the dial covers.
// For setting, see effects.Op.
func handshake(c *call, conn value, setting string) value {
	return c.Conns.Exchange(func() value {
		return errorOf(c, c.Perform(effects.Op{Protocol: trace.Socket, Conn: conn, Setting: setting, Target: []value{c.Get(conn, addressField)}, Causes: dialCauses}))
	})
}

func throughDialer(c *call, ctx, dialer value) value {
	if at := c.Get(dialer, "Deadline"); at != abs.Zero && c.Seen(dialer) {
		return c.Contexts.WithLimit(ctx, trace.LimitClient, at)
	}
	return c.Contexts.ThroughClient(ctx, dialer, "Timeout")
}

// dial opens a connection. Its context bounds the dial, and nothing after it.
func dial(c *call, ctx, network, address value) value {
	conn := c.NewWith(connType, fields{networkField: network, addressField: address})
	// Without a handshake there is nobody to wait for.
	if name, _ := abs.TextOf(network); !isDatagram(name) && !strings.HasPrefix(name, "unix") || strings.HasPrefix(c.Name, "crypto/tls") {
		outcome := c.Perform(effects.Op{Protocol: trace.Dial, Context: ctx, Target: []value{network, address}, Causes: dialCauses, Brief: true, ReadOnly: true})
		if outcome.Failure != nil {
			return abs.Results(abs.Zero, errorOf(c, outcome))
		}
	}
	return abs.Results(conn, c.Make.Reply(ir.Error))
}

// isDatagram reports whether a network, such as udp4 or ip:icmp, has packets and no connections.
func isDatagram(network string) bool {
	return strings.HasPrefix(network, "udp") || strings.HasPrefix(network, "ip") || network == "unixgram"
}

// networkOf returns the network of DialUDP or DialUnix, which refuse any other, or else the one that is given.
func networkOf(c *call, given value) value {
	name := strings.ToLower(strings.TrimPrefix(ir.BaseName(c.Name), "Dial"))
	if _, known := abs.TextOf(given); known || name == "tcp" {
		return given
	}
	return abs.Text(name)
}

// connIO is Read or Write on the receiver, which is a connection even if nothing
// more is known.
func connIO(c *call, writing bool) value {
	if !writing && c.In.At(1) == ir.Slice {
		c.Make.Fill(c.Arg(1))
	}
	return c.Each(c.Arg(0), func(conn value) value {
		switch {
		case !c.IsUsers(conn):
			return useConn(c, conn, writing, c.Args[1:]...)
		case writing:
			return write(c, conn, c.Args[1:]...)
		}
		return read(c, conn)
	})
}

// useConn reads from or writes to a connection and returns the error.
func useConn(c *call, conn value, writing bool, data ...value) value {
	op := effects.Op{Protocol: trace.Socket, Conn: conn, Write: writing, Target: []value{c.Get(conn, addressField)}, Causes: socketCauses}
	op.Brief, op.ReadOnly = !readsToEnd.MatchString(ir.BaseName(c.Name)) && !slices.ContainsFunc(data, c.Make.IsBulk), !writing
	op.Handshake = c.Name == "crypto/tls:Conn.Handshake"
	if writing {
		op.Payload = data
	}
	if network, _ := abs.TextOf(c.Get(conn, networkField)); writing && isDatagram(network) {
		return c.Make.Reply(ir.Error) // a datagram is sent or dropped at once
	}
	if c.Get(conn, "<listens>") == abs.True {
		op.LongLived, op.Accepts = "it waits for a client", true
	}
	return errorOf(c, c.Perform(op))
}

// sendsDatagram never waits, whoever has made the connection.
func sendsDatagram(c *call) value { return c.Answer(c.Make.Reply(ir.Error)) }

func setsDeadline(reads, writes bool) row {
	return builds(func(c *call) value {
		return c.Each(c.Arg(0), func(conn value) value {
			if c.IsUsers(conn) {
				return c.Invoke("net:Conn."+ir.BaseName(c.Name), "IS:e", conn, c.Arg(1))
			}
			c.Conns.SetDeadline(conn, c.Arg(1), reads, writes)
			return c.Return()
		})
	})
}

// A tls.Conn, an smtp.Client and an rpc.Client are the connection that they run on.
var stdTLS = library{
	paths: []string{"crypto/tls"}, network: true,
	funcs: with(connRows, rows{
		"*":    plain,
		"Dial": talks(func(c *call) value { return dial(c, c.Contexts.None(), c.Arg(0), c.Arg(1)) }),
		"DialWithDialer": talks(func(c *call) value {
			return dial(c, throughDialer(c, c.Contexts.None(), c.Arg(0)), c.Arg(1), c.Arg(2))
		}),
		"Dialer.Dial Dialer.DialContext": talks(func(c *call) value {
			ctx := contextOf(c)
			if dialer := c.Get(c.Arg(0), "NetDialer"); dialer != abs.Zero {
				ctx = throughDialer(c, ctx, dialer)
			}
			return dial(c, ctx, c.Arg(len(c.Args)-2), c.Last())
		}),
		"Client Server Conn.NetConn NewListener": builds(passes(0)),
		"Listen":                                 builds(func(c *call) value { return c.New("net:Listener") }),
		"Conn.Handshake":                         talks(func(c *call) value { return connIO(c, false) }),
		"Conn.HandshakeContext": talks(func(c *call) value {
			if c.IsUsers(c.Arg(0)) {
				return c.Make.Reply(ir.Error)
			}
			return errorOf(c, c.Perform(effects.Op{Protocol: trace.Socket, Conn: c.Arg(0), Context: c.Arg(1), Handshake: true, Causes: socketCauses}))
		}),
	}),
}

var stdSMTP = library{
	paths: []string{"net/smtp", "net/rpc", "net/rpc/jsonrpc"}, network: true,
	funcs: rows{
		"*":      unlisted,
		"Auth.*": plain,
		"Accept ServeConn ServeCodec ServeRequest Server.Accept Server.ServeConn Server.ServeCodec Server.ServeRequest": subscribes("it serves for as long as there are clients"),
		// Its caller waits for the answer on a channel.
		"Client.Go": talks(func(c *call) value {
			aside(c, effects.Op{Protocol: trace.Socket, Conn: c.Arg(0), Write: true, Context: c.Make.Unknown(ir.Context)})
			return nil
		}),
		"SendMail": talks(func(c *call) value {
			return errorOf(c, c.Perform(effects.Op{Protocol: trace.Other, Context: c.Contexts.None(), Target: c.Args[:1], Payload: c.Args[2:], Causes: transportCauses}))
		}),
		"Dial DialHTTP DialHTTPPath": talks(func(c *call) value {
			return dial(c, c.Contexts.None(), abs.Text("tcp"), c.Computed(ir.String, c.Args...))
		}),
		"NewClient": talks(func(c *call) value {
			if len(c.Out) == 1 {
				return c.Arg(0) // net/rpc has no greeting
			}
			return abs.Results(c.Arg(0), connIO(c, false))
		}),
		"Client.Hello Client.Extension Client.StartTLS Client.Auth Client.Mail Client.Rcpt Client.Data Client.Verify Client.Reset Client.Noop Client.Quit Client.Call": talks(func(c *call) value {
			return c.Answer(c.Conns.Exchange(func() value { return connIO(c, false) }))
		}),
		"Client.Close": does(closes),
	},
}
