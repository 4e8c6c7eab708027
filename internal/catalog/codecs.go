package catalog

import "github.com/resilint/resilint/internal/engine/ir"

var stdCodecs = library{
	paths: []string{"encoding/json", "encoding/json/v2", "encoding/xml", "encoding/gob", "encoding/binary", "encoding/csv"}, plain: true,
	funcs: codecRows,
}

// serialization has the third-party codecs. Many import the network for a type or two.
var serialization = library{
	paths: []string{
		"google.golang.org/protobuf/...", "github.com/golang/protobuf/...", "github.com/gogo/protobuf/...", "github.com/json-iterator/go",
		"github.com/goccy/go-json/...", "github.com/bytedance/sonic/...", "gopkg.in/yaml.v2", "gopkg.in/yaml.v3", "go.yaml.in/yaml/...", "sigs.k8s.io/yaml",
		"github.com/BurntSushi/toml", "github.com/pelletier/go-toml/...", "github.com/hashicorp/go-msgpack/...",
	},
	plain: true,
	funcs: codecRows,
}

// mapstructure is the decoder behind viper and koanf. It gets its destination in a field.
var mapstructure = library{
	paths: []string{"github.com/mitchellh/mapstructure", "github.com/go-viper/mapstructure/v2"}, plain: true,
	funcs: rows{"NewDecoder": does(func(c *call) value {
		c.Decode(c.Get(c.Arg(0), "Result"), c.Make.Setting(ir.Other))
		return nil
	})},
}

// validator only reads what it checks. It imports the network to parse addresses, and a few
// of its tags resolve one, within the resolver's own limit.
var validator = library{paths: []string{"github.com/go-playground/validator/..."}, plain: true, funcs: rows{"*": pure}}

var codecRows = rows{
	"*": pure,
	"NewDecoder NewEncoder NewReader NewWriter": does(wraps(0)),
	"Unmarshal UnmarshalStrict *.Unmarshal Decode DecodeFile": does(func(c *call) value {
		c.Decode(c.Last(), c.Arg(len(c.Args)-2))
		return nil
	}),
	"*.Decode *.MustDecode Read UnmarshalRead": streams(decodesFrom(0)),
	"Reader.Read Reader.ReadAll":               streams(reads),
	"Decoder.Token":                            streams(readsToken),
	"Decoder.More":                             plain,
	"*.Encode *.MustEncode Write Writer.Write Writer.WriteAll MarshalWrite": streams(writes(0)),
}
