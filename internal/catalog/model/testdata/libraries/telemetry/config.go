package telemetry

import (
	"crypto/tls"
	"net/http"
	"time"

	"github.com/prometheus/common/config"
)

func ClientFromSettings(settings config.HTTPClientConfig) {
	client, _ := config.NewClientFromConfig(settings, "shop") // want notimeout/client
	client.Get("http://stock")
}

func ClientThatIsGivenATimeout(settings config.HTTPClientConfig) {
	client, _ := config.NewClientFromConfig(settings, "shop")
	client.Timeout = time.Second
	client.Get("http://stock") // want notimeout/fine
}

func CredentialsAroundALimit(secret config.SecretReader) {
	transport := config.NewBasicAuthRoundTripper(secret, secret, config.NewOAuth2RoundTripper(secret, nil, limiting{}))
	(&http.Client{Transport: transport}).Get("http://stock") // want notimeout/fine
}

func CertificatesAroundALimit(settings config.TLSRoundTripperSettings) {
	transport, _ := config.NewTLSRoundTripper(nil, settings, func(*tls.Config) (http.RoundTripper, error) { return limiting{}, nil })
	(&http.Client{Transport: transport}).Get("http://stock") // want notimeout/fine
}
