// Command golangci is golangci-lint with the plugin, as "golangci-lint custom"
// builds it, but from modules rather than from a git clone.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/resilint/resilint/plugin"
)

func main() {
	// Without a version, golangci-lint keys its cache by a hash of the binary.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
