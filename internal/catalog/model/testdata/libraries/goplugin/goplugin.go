package goplugin

import (
	"os/exec"

	"github.com/hashicorp/go-plugin"
)

func launch(path string) (plugin.ClientProtocol, error) {
	return plugin.NewClient(&plugin.ClientConfig{Cmd: exec.Command(path)}).Client()
}

func Starts(path string) error { // want call/none
	_, err := launch(path)
	return err
}

// A plugin that has started can still stall.
func Pings(path string) error {
	protocol, err := launch(path)
	if err != nil {
		return err
	}
	return protocol.Ping() // want notimeout/unknown
}

func Serves(plugins plugin.PluginSet) { // want call/none
	plugin.Serve(&plugin.ServeConfig{Plugins: plugins})
}
