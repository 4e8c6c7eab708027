package catalog

import (
	"slices"
	"strings"

	"github.com/resilint/resilint/internal/engine/abs"
	"github.com/resilint/resilint/internal/engine/effects"
	"github.com/resilint/resilint/internal/engine/ir"
)

// A reader or writer is a connection, the body of a response, a wrapper around
// another, a type of the user's, or something local.
const (
	wrapperType = "io:wrapper"
	innerField  = "<inner>"
	bodyType    = "io:body"
	handleField = "<operation>"
	errField    = "<err>"
)

var stdIO = library{
	paths: []string{"io", "io/ioutil", "bufio", "compress/gzip", "compress/zlib", "compress/flate", "mime/multipart"},
	funcs: rows{
		"*": plain,
		"NewReader NewReaderSize NewWriter NewWriterSize NewWriterLevel NewScanner NewReadWriter NewConn NopCloser LimitReader TeeReader": does(wraps(0)),
		"ReadFull": streams(func(c *call) value { return c.Answer(abs.Result(reads(c), 1), c.Make.Moved()) }),
		"ReadAll ReadAtLeast *.Read *.ReadByte *.ReadRune *.ReadString *.ReadBytes *.ReadSlice *.ReadLine *.Peek *.Discard *.WriteTo " +
			"*.ReadLineBytes *.ReadContinuedLine *.ReadContinuedLineBytes *.ReadDotLines *.ReadResponse *.ReadCodeLine *.ReadMIMEHeader *.ReadDotBytes": streams(reads),
		"WriteString *.Write *.WriteString *.WriteByte *.WriteField *.Flush *.PrintfLine *.Cmd": streams(writes(0)),
		"Scanner.Scan": streams(func(c *call) value {
			c.Set(c.Arg(0), errField, read(c, c.Arg(0)))
			c.Tasks.TakeItem()
			return c.Make.Unknown(ir.Bool)
		}),
		"Scanner.Err":                       does(gets(errField)),
		"Scanner.Text Scanner.Bytes":        does(func(c *call) value { return c.Make.Reply(c.Out.At(0)) }),
		"Copy CopyN CopyBuffer":             streams(func(c *call) value { return copyStream(c, c.Arg(0), c.Arg(1)) }),
		"Reader.DotReader Writer.DotWriter": does(wraps(0)),
		"Reader.Reset Writer.Reset": does(func(c *call) value {
			c.Set(c.Arg(0), innerField, c.Arg(1))
			return nil
		}),
		"*.Close": does(closes),
		"*.Seek":  rewinds,
		"Writer.CreateFormFile Writer.CreatePart": does(func(c *call) value {
			c.Set(innermost(c, c.Arg(0)), "<file>", c.Make.Bulk(abs.Zero))
			return nil
		}),
	},
}

var stdTextproto = library{
	paths: []string{"net/textproto"}, network: true,
	funcs: with(stdIO.funcs, rows{
		"NewConn": does(func(c *call) value { return textConn(c, c.Arg(0)) }),
		"Dial": talks(func(c *call) value {
			result := dial(c, c.Contexts.None(), c.Arg(0), c.Arg(1))
			return abs.Results(textConn(c, abs.Result(result, 0)), abs.Result(result, 1))
		}),
	}),
}

// textConn returns a textproto.Conn, whose buffers are in fields.
func textConn(c *call, conn value) value {
	buffer := c.NewWith(wrapperType, fields{innerField: conn})
	return c.NewWith(wrapperType, fields{innerField: conn, "R": buffer, "W": buffer})
}

func copyStream(c *call, sink, source value) (result value) {
	run := func() {
		err := read(c, source)
		data := source
		if !isMemory(c, data) {
			data = c.Make.Bulk(data)
		}
		write(c, sink, data)
		result = c.Answer(err, c.Make.Moved())
	}
	// A goroutine that copies to or from a stream of some other type is one half of a tunnel.
	end := func(stream value) bool {
		return isConn(c, stream) || c.Tasks.Concurrent() && (abs.IsUnknown(stream) || c.IsUsers(innermost(c, stream)))
	}
	if end(sink) && end(source) {
		c.Conns.Relay(run)
	} else {
		run()
	}
	return result
}

func wraps(i int) effects.Model {
	return func(c *call) value { return c.NewWith(wrapperType, fields{innerField: c.Arg(i)}) }
}

func reads(c *call) value {
	c.Make.Fill(c.Arg(1))
	if source := innermost(c, c.Arg(0)); (abs.TypeOf(source) == bufferType || abs.TypeOf(source) == fileType) && c.Out.At(0) == ir.Slice {
		return c.Computed(ir.Slice, source)
	} else if abs.IsUnknown(source) && c.Out == "le" {
		return abs.Results(c.Make.Bulk(c.Make.Reply(ir.Slice)), read(c, source))
	}
	return c.Answer(read(c, c.Arg(0)))
}

func decodesFrom(i int) effects.Model {
	return func(c *call) value {
		err := read(c, c.Arg(i))
		if source := innermost(c, c.Arg(i)); abs.TypeOf(source) == fileType && !c.Tasks.InLoop() {
			c.Decode(c.Last(), source)
		} else {
			c.Decode(c.Last(), c.Make.Reply(ir.Other))
		}
		return c.Answer(err)
	}
}

func writes(i int) effects.Model {
	return func(c *call) value { return c.Answer(write(c, c.Arg(i), c.Args[i+1:]...)) }
}

// documentField is set in a body of which a token has been read. What is decoded then are the parts of one document, and no messages.
const documentField = abs.Transient + "document"

func readsToken(c *call) value {
	if source := innermost(c, c.Arg(0)); abs.TypeOf(source) == bodyType {
		c.Set(source, documentField, abs.True)
	}
	return reads(c)
}

// maxWrappers bounds a chain of wrappers, which imprecision can make cyclic.
const maxWrappers = 8

// innermost returns the reader or writer behind any wrappers.
func innermost(c *call, stream value) value {
	for range maxWrappers {
		// A bufio.ReadWriter is one object with what it embeds, so a literal puts a pointer in its place.
		if holder, ok := stream.(*abs.Cell); ok && holder.Type != wrapperType && abs.TypeOf(c.Load(holder)) == wrapperType {
			stream = c.Load(holder)
		}
		// One that may have been upgraded, as to compression, has more wrappers on some paths.
		streams := abs.Alternatives(abs.Unbox(stream))
		if !slices.ContainsFunc(streams, isWrapper) {
			break
		}
		streams = slices.Clone(streams)
		for i, alt := range streams {
			if isWrapper(alt) {
				streams[i] = c.Get(alt, innerField)
			}
		}
		stream = c.Make.OneOf(streams)
	}
	return stream
}

func isWrapper(stream value) bool { return abs.TypeOf(abs.Concrete(stream)) == wrapperType }

func isConn(c *call, stream value) bool {
	stream = innermost(c, stream)
	typ := abs.TypeOf(stream)
	switch ir.PackageOf(typ) {
	case "":
		return typ == "" && abs.IsClass(abs.Chief(stream), ir.Conn)
	case "net", "crypto/tls":
		return strings.HasSuffix(typ, "Conn")
	}
	return ir.PackageOf(typ) == quicPath && strings.HasSuffix(typ, "Stream")
}

// read reads from a stream and returns the error.
func read(c *call, stream value) value {
	return c.Each(innermost(c, stream), func(source value) value {
		switch {
		case c.IsUsers(source):
			return lastResult(c.Invoke(":interface.Read", "Il:ie", source, c.Make.Unknown(ir.Slice)), 2)
		case isConn(c, source):
			return useConn(c, source, false)
		case abs.TypeOf(source) == bodyType:
			c.Net.Consume(c.Get(source, handleField), ir.BaseName(c.Name) == "Decode" && c.Get(source, documentField) != abs.True)
			return c.Get(source, errField)
		}
		return c.Make.Reply(ir.Error)
	})
}

// write writes data to a stream and returns the error.
func write(c *call, stream value, data ...value) value {
	return c.Each(innermost(c, stream), func(sink value) value {
		switch {
		case c.IsUsers(sink):
			return lastResult(c.Invoke(":interface.Write", "Il:ie", sink, c.Computed(ir.Slice, data...)), 2)
		case isConn(c, sink):
			return useConn(c, sink, true, data...)
		case !abs.IsUnknown(sink):
			addContent(c, sink, data...)
		}
		return c.Make.Reply(ir.Error)
	})
}

func closes(c *call) value {
	if target := innermost(c, c.Arg(0)); isConn(c, target) || abs.IsUnknown(target) {
		c.Conns.Close(target)
	} else if abs.TypeOf(target) == bodyType {
		c.Net.CloseAnswer()
	}
	return nil
}

// contentField holds what has been put into a buffer, a hash or a set of values.
const contentField = "<content>"

// changes is a method that adds its arguments to the receiver's content.
var changes = computes(func(c *call) value {
	addContent(c, c.Arg(0), c.Args[1:]...)
	return nil
})

func addContent(c *call, target value, data ...value) {
	c.Set(target, contentField, c.Computed(ir.Other, append([]value{c.Get(target, contentField)}, data...)...))
	c.Net.Rewind(target)
}

var rewinds = does(func(c *call) value {
	c.Net.Rewind(c.Arg(0))
	return nil
})
