package catalog

var stdCodecs = library{
	paths: []string{"encoding/json", "encoding/json/v2", "encoding/xml", "encoding/gob", "encoding/binary", "encoding/csv"}, plain: true,
	funcs: codecRows,
}

// serialization has the third-party codecs. Many import the network for a type or two.
var serialization = library{
	paths: []string{
		"google.golang.org/protobuf/...", "github.com/golang/protobuf/...", "github.com/gogo/protobuf/...", "github.com/json-iterator/go",
		"github.com/goccy/go-json/...", "github.com/bytedance/sonic/...", "gopkg.in/yaml.v2", "gopkg.in/yaml.v3", "go.yaml.in/yaml/...", "sigs.k8s.io/yaml",
		"github.com/BurntSushi/toml", "github.com/pelletier/go-toml/...",
	},
	plain: true,
	funcs: codecRows,
}

var codecRows = rows{
	"*": pure,
	"NewDecoder NewEncoder NewReader NewWriter": does(wraps(0)),
	"Unmarshal UnmarshalStrict *.Unmarshal Decode DecodeFile": does(func(c *call) value {
		c.Decode(c.Last(), c.Arg(len(c.Args)-2))
		return nil
	}),
	"*.Decode Read UnmarshalRead":                              streams(decodesFrom(0)),
	"Decoder.Token Reader.Read Reader.ReadAll":                 streams(reads(0)),
	"Decoder.More":                                             plain,
	"*.Encode Write Writer.Write Writer.WriteAll MarshalWrite": streams(writes(0)),
}
