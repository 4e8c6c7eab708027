package mapstructure

import (
	"net/http"
	"time"

	"github.com/go-viper/mapstructure/v2"
)

type Config struct{ Timeout time.Duration }

// Decoded fills in its settings as viper and koanf do.
func Decoded(settings map[string]any) {
	var config Config
	decoder, _ := mapstructure.NewDecoder(&mapstructure.DecoderConfig{Result: &config})
	decoder.Decode(settings)
	(&http.Client{Timeout: config.Timeout}).Get("http://backend") // want notimeout/fine
}
