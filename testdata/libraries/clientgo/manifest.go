package clientgo

import (
	"errors"
	"io"
	"net/http"

	"k8s.io/apimachinery/pkg/util/yaml"
)

type manifest struct{ Hooks []string }

func readManifest(r io.Reader) (*manifest, *http.Client, error) {
	m := &manifest{}
	if err := yaml.NewYAMLToJSONDecoder(r).Decode(&m); err != nil {
		return nil, nil, err
	} else if len(m.Hooks) == 0 {
		return nil, nil, errors.New("no hooks")
	}
	return m, &http.Client{}, nil // want notimeout/client
}

func CallsTheHooksThatWereDecoded(r io.Reader) {
	if m, client, err := readManifest(r); err == nil {
		client.Get(m.Hooks[0])
	}
}
